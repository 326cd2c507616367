// What build.js supplies to the bundles.

// Emscripten's run-time for this bundle's host.
declare module "merel:runtime" {
  const createRuntime: (settings: object) => Promise<unknown>;
  export default createRuntime;
}

// The package's own files, in the way that this bundle finds them.
declare module "merel:files" {
  type Source = import("./sources.js").WasmSource;
  export const packaged: Record<import("./generated.js").DataFile | "merel", () => Source | Promise<Source>>;
}

declare const MEREL_VERSION: string;
// The bundle of browser-worker.ts or node-worker.ts. As text, it needs nothing of a bundler, and works from another origin.
declare const MEREL_WORKER_SOURCE: string;
declare const MEREL_BOARD_STYLE: string;

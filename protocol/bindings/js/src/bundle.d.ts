// What build.js supplies to the bundles.

// Emscripten's run-time for this bundle's host.
declare module "merel:runtime" {
  const createRuntime: (settings: object) => Promise<unknown>;
  export default createRuntime;
}

declare const MEREL_VERSION: string;
// The bundle of browser-worker.ts. As text, it needs nothing of a bundler, and works from another origin.
declare const MEREL_WORKER_SOURCE: string;

import type { WasmSource } from "./init.js";
import { Instance } from "./module.js";
import type { Setup, Thread, ThreadEvents } from "./thread.js";

/** What differs between Node and browsers. Each entry point sets its own. */
export interface Platform {
  /** One of the package's own files. */
  read(url: URL): Promise<ArrayBuffer | Uint8Array>;
  isFolder(path: string): boolean;
  startThread(setup: Setup, events: ThreadEvents): Thread;
}

interface Loaded {
  platform: Platform;
  module: WebAssembly.Module;
  /** For the rules, on the caller's thread. */
  instance: Instance;
}

let platform: Platform;
let loading: Promise<Loaded> | undefined;
let ready: Loaded | undefined;

export function usePlatform(chosen: Platform): void {
  platform = chosen;
}

export async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

export async function bytesOf(source: WasmSource): Promise<ArrayBuffer | Uint8Array> {
  return typeof source === "string" || source instanceof URL ? download(source) : source;
}

async function load(wasm: WasmSource | undefined): Promise<Loaded> {
  const bytes = bytesOf(wasm ?? (await platform.read(new URL("./merel.wasm", import.meta.url))));
  const module = await WebAssembly.compile((await bytes) as BufferSource);
  const instance = await Instance.create(module);
  instance.call("open", "", "");
  return (ready = { platform, module, instance });
}

/** After a failure, the next call tries again. */
export async function loadOnce(wasm?: WasmSource): Promise<void> {
  await (loading ??= load(wasm).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

export function loaded(): Loaded {
  if (!ready) throw new Error("Merel is not loaded yet: await init() first");
  return ready;
}

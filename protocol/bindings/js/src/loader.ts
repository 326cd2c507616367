import { Instance } from "./module.js";
import { bytesOf, type WasmSource } from "./sources.js";
import type { Notice, Order } from "./thread.js";

export interface Thread {
  post(order: Order): void;
  /** Whether it keeps the process alive. */
  hold(busy: boolean): void;
  terminate(): void;
}

/** What differs between Node and browsers. Each entry point sets its own. */
export interface Platform {
  /** One of the package's own files. */
  read(url: URL): Promise<ArrayBuffer | Uint8Array>;
  /** Whether there is a folder there, or a file. */
  exists(path: string): boolean;
  /** Whether an engine's thread can read a Blob without waiting for a promise. */
  readsBlobs: boolean;
  dataFolders(): string[];
  startThread(events: { notice(notice: Notice): void; error(error: Error): void }): Thread;
}

interface Loaded {
  platform: Platform;
  module: WebAssembly.Module;
  /** For the rules and the order of commands, on the caller's thread. */
  instance: Instance;
}

let platform: Platform;
let loading: Promise<Loaded> | undefined;
let ready: Loaded | undefined;

export function usePlatform(chosen: Platform): void {
  platform = chosen;
}

async function load(wasm: WasmSource | undefined): Promise<Loaded> {
  const bytes = bytesOf(wasm ?? (await platform.read(new URL("./merel.wasm", import.meta.url))));
  const module = await WebAssembly.compile((await bytes) as BufferSource);
  const instance = await Instance.create(module);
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

import { readModule } from "./data.js";
import { Instance, type CreateRuntime } from "./module.js";
import type { WasmSource } from "./sources.js";
import type { Notice, Order } from "./thread.js";

export interface Thread {
  post(order: Order): void;
  /** Whether it keeps the process alive. */
  hold(busy: boolean): void;
  terminate(): void;
}

/** What differs between Node and browsers. Each entry point sets its own. */
export interface Platform {
  createRuntime: CreateRuntime;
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
  /** For the rules, the order of commands and quick probes, on the caller's thread. */
  instance: Instance;
}

let platform: Platform;
let loading: Promise<Loaded> | undefined;
let ready: Loaded | undefined;

export function usePlatform(chosen: Platform): void {
  platform = chosen;
}

async function load(wasm: WasmSource | undefined): Promise<Loaded> {
  const module = await WebAssembly.compile((await readModule(wasm)) as BufferSource);
  const instance = await Instance.create(module, platform.createRuntime);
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

// Apart from loader.ts, so that the package's public types need no DOM types.
import { loadOnce } from "./loader.js";

/** The file `merel.wasm`: where to fetch it, or its bytes. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array;

/** Loads the module, once. A `Board` needs that. By default it is the `merel.wasm` of the package. */
export function init(wasm?: WasmSource): Promise<void> {
  return loadOnce(wasm);
}

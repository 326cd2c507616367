// Apart from loader.ts, so that the package's public types need no DOM types.
import { checkType } from "./arguments.js";
import { loadOnce } from "./loader.js";
import { useNetworks } from "./networks.js";
import type { Variant } from "./variants.js";

/** A file of the package, such as `merel.wasm`: where to fetch it, or its bytes. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array;

/** Gives the file `networks/<variant>.bin`. Each engine asks before its first search in that game. */
export type NetworkSource = (variant: Variant) => WasmSource | Promise<WasmSource>;

/** Loads the module, once. A `Board` needs that. By default the module and the networks are the package's files. */
export async function init(wasm?: WasmSource, networks?: NetworkSource): Promise<void> {
  if (networks !== undefined) {
    checkType("networks", "Function", networks);
    useNetworks(networks);
  }
  await loadOnce(wasm);
}

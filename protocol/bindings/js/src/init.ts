// Apart from loader.ts, so that the package's public types need no DOM types.
import { checkType } from "./arguments.js";
import { useNetworks } from "./data.js";
import { loadOnce } from "./loader.js";
import type { NetworkSource, WasmSource } from "./sources.js";

/** Loads the module, once. A `Board` needs that. By default the module and the networks are the package's files. */
export async function init(wasm?: WasmSource, networks?: NetworkSource): Promise<void> {
  if (networks !== undefined) {
    checkType("networks", "Function", networks);
    useNetworks(networks);
  }
  await loadOnce(wasm);
}

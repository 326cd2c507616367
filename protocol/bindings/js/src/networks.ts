// Each game's network is a file of its own, which is read when an engine first needs it.
import { checksum } from "./checksum.js";
import type { NetworkSource } from "./init.js";
import { bytesOf, loaded } from "./loader.js";
import type { Variant } from "./variants.js";

let source: NetworkSource | undefined;

export function useNetworks(chosen: NetworkSource): void {
  source = chosen;
}

/** Spelt out, so that a bundler finds the files. */
function packaged(variant: Variant): URL {
  return {
    nine: new URL("./networks/nine.bin", import.meta.url),
    lasker: new URL("./networks/lasker.bin", import.meta.url),
    twelve: new URL("./networks/twelve.bin", import.meta.url),
  }[variant];
}

export async function readNetwork(variant: Variant): Promise<Uint8Array> {
  const file = await (source ? bytesOf(await source(variant)) : loaded().platform.read(packaged(variant)));
  const bytes = file instanceof Uint8Array ? file : new Uint8Array(file);
  // A cache may hold another version's file, of the same size. With that the engine would play badly and not know.
  if (checksum(bytes) !== MEREL_NETWORK_CHECKSUMS[variant]) {
    throw new Error(`the file is damaged, or is not the ${variant}.bin of Merel ${MEREL_VERSION}`);
  }
  return bytes;
}

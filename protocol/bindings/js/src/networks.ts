// Each game's network is a file of its own, which is read when an engine first needs it.
import { checksum } from "./checksum.js";
import { networkFiles, variantRows, type Variant } from "./generated.js";
import { loaded } from "./loader.js";
import { bytesOf, type NetworkSource } from "./sources.js";

let source: NetworkSource | undefined;

export function useNetworks(chosen: NetworkSource): void {
  source = chosen;
}

export async function readNetwork(variant: Variant): Promise<Uint8Array> {
  const packaged = networkFiles[variantRows[variant].network];
  const file = await (source ? bytesOf(await source(variant)) : loaded().platform.read(packaged.url()));
  const bytes = file instanceof Uint8Array ? file : new Uint8Array(file);
  // A cache may hold another version's file, of the same size. With that the engine would play badly and not know.
  if (checksum(bytes) !== packaged.checksum) {
    throw new Error(`the file is damaged, or is not the ${variant}.bin of Merel ${MEREL_VERSION}`);
  }
  return bytes;
}

// The module, the networks and the built-in tables are files, which are read when they are first needed.
import { packaged } from "merel:files";

import { checksum } from "./checksum.js";
import { MerelError } from "./error.js";
import { checksums, type DataFile } from "./generated.js";
import { bytesOf, type NetworkSource, type WasmSource } from "./sources.js";

let source: NetworkSource | undefined;

export function useNetworks(chosen: NetworkSource): void {
  source = chosen;
}

// A server may answer with its page, and a cache with another version's file. With that the engine would play badly.
async function read(name: DataFile | "merel", given: WasmSource | undefined): Promise<Uint8Array> {
  const from = given ?? (await packaged[name]());
  const bytes = await bytesOf(from);
  if (checksum(bytes) === checksums[name]) return bytes;
  const isModule = name === "merel";
  const file = isModule ? "merel.wasm" : `${name}.bin`;
  const what = typeof from === "string" || from instanceof URL ? String(from) : "the file";
  const isPage = /^\s*</.test(String.fromCharCode(...bytes.subarray(0, 100)));
  throw new MerelError(
    `${what} is ${isPage ? "a web page, and" : "damaged, or is"} not the ${file} of Merel ${MEREL_VERSION}; ` +
      `serve the package's merel/${isModule ? "" : "networks/"}${file}, and give init() its address`,
  );
}

export const readModule = (given: WasmSource | undefined): Promise<Uint8Array> => read("merel", given);

export const readData = async (name: DataFile): Promise<Uint8Array> => read(name, await source?.(name));

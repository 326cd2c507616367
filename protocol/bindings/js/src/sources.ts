// Where the package's files come from. These types are public, so this file names none of the DOM's.
import type { Variant } from "./generated.js";

/** A file of the package, such as `merel.wasm`: where to fetch it, or its bytes. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array;

/** Gives the file `networks/<variant>.bin`. An engine asks at each search that needs it, until it has it. */
export type NetworkSource = (variant: Variant) => WasmSource | Promise<WasmSource>;

/** Gives so many bytes of a pocket file, or fewer at its end. */
export type PocketReader = (offset: number, length: number) => Uint8Array | ArrayBuffer | Promise<Uint8Array | ArrayBuffer>;

/** A pocket file that has no path. The third kind is a `Blob`. */
export type PocketSource = Uint8Array | ArrayBuffer | { arrayBuffer(): Promise<ArrayBuffer> } | PocketReader;

export async function bytesOf(source: WasmSource): Promise<ArrayBuffer | Uint8Array> {
  if (typeof source !== "string" && !(source instanceof URL)) return source;
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot fetch ${source}: status ${response.status}`);
  return response.arrayBuffer();
}

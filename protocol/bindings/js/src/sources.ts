// Where the package's files come from. These types are public, so this file names none of the DOM's.
import { MerelError } from "./error.js";
import type { DataFile } from "./generated.js";

/** A file of the package, such as `merel.wasm`: where to fetch it, or its bytes. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array;

/** Gives `networks/<name>.bin`, or undefined for the package's own. An engine asks at each need, until it has it. */
export type NetworkSource = (name: DataFile) => WasmSource | undefined | Promise<WasmSource | undefined>;

/** Gives so many bytes of a pocket file, or fewer at its end. */
export type PocketReader = (offset: number, length: number) => Uint8Array | ArrayBuffer | Promise<Uint8Array | ArrayBuffer>;

/** A pocket file that has no path. The third kind is a `Blob`. */
export type PocketSource = Uint8Array | ArrayBuffer | { arrayBuffer(): Promise<ArrayBuffer> } | PocketReader;

export async function bytesOf(source: WasmSource): Promise<Uint8Array> {
  if (typeof source !== "string" && !(source instanceof URL)) {
    return ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  }
  const response = await fetch(source);
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  throw new MerelError(`cannot fetch ${source}: status ${response.status}; serve the package's file there, or give init() its address`);
}

// Pocket tables that are given, and not named by a path; wasm/pocket.cpp is the other side.
import { refuse, typeOf } from "./arguments.js";
import { loaded } from "./loader.js";
import type { PocketReader } from "./sources.js";

/** As an engine's thread gets them. */
export type PocketBytes = Uint8Array | Blob;

const pieceSize = 1 << 22;
const headSize = 1024;

async function readWhole(read: PocketReader): Promise<Blob> {
  const pieces: Blob[] = [];
  do {
    const piece = await read(pieces.length * pieceSize, pieceSize);
    if (!["Uint8Array", "ArrayBuffer"].includes(typeOf(piece))) refuse("what TablePath reads", "bytes", piece);
    pieces.push(new Blob([piece as BlobPart]));
  } while (pieces.at(-1)?.size === pieceSize);
  return new Blob(pieces);
}

/** With the value of `TablePath` that stands for them. Rejects what is no sound pocket file. */
export async function openPocket(source: unknown): Promise<{ bytes: PocketBytes; path: string }> {
  const { instance, platform } = loaded();
  let given = typeof source === "function" ? await readWhole(source as PocketReader) : source;
  if (given instanceof Blob && !platform.readsBlobs) given = await given.arrayBuffer();
  if (given instanceof Blob) {
    const head = new Uint8Array(await given.slice(0, headSize).arrayBuffer());
    return { bytes: given, path: instance.call("check_pocket", head, given.size) };
  }
  if (typeOf(given) === "ArrayBuffer") given = new Uint8Array(given as ArrayBuffer);
  if (typeOf(given) !== "Uint8Array") refuse("TablePath", "a path, bytes, a Blob or a function", source);
  const bytes = given as Uint8Array;
  return { bytes, path: instance.call("check_pocket", bytes.subarray(0, headSize), bytes.length) };
}

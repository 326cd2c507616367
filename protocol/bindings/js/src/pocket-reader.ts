import type { PocketBytes } from "./pocket.js";

/** Only a browser's workers have it. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read of a Blob is slow, however short, so it is read in blocks, and the latest are kept. */
const blockSize = 1 << 17;
const mostBlocks = 256;

/** In the engine's thread. The function returns how many bytes there were, or -1 for an error. */
export function pocketReader(file: PocketBytes): (offset: number, into: Uint8Array) => number {
  const blocks = new Map<number, Uint8Array>();
  const from = (offset: number): Uint8Array => {
    if (file instanceof Uint8Array) return file.subarray(offset);
    const start = offset - (offset % blockSize);
    const block =
      blocks.get(start) ?? new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, start + blockSize)));
    blocks.delete(start);
    blocks.set(start, block);
    if (blocks.size > mostBlocks) blocks.delete(blocks.keys().next().value ?? 0);
    return block.subarray(offset - start);
  };
  return (offset, into) => {
    let done = 0;
    try {
      while (done < into.length) {
        const piece = from(offset + done).subarray(0, into.length - done);
        if (piece.length === 0) break;
        into.set(piece, done);
        done += piece.length;
      }
    } catch {
      // The browser has dropped the Blob's file, or there is no memory for it.
      return -1;
    }
    return done;
  };
}

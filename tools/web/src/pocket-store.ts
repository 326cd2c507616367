// Downloads the pocket file into the browser's storage, in pieces, so that a break loses little.
import { urlOf } from "./files.js";

export const pocketName = "nine.mpk";

const pieceSize = 1 << 21;

/** Tells pages in different folders of one site apart. */
const openCache = (kind: string): Promise<Cache> => caches.open(`merel.${kind}.1 ${new URL(".", location.href)}`);

/** What is kept. */
export interface Kept {
  file: Blob;
  isWhole: boolean;
  /** What the server called that file, to ask for more of the same. */
  version: string | null;
}

export async function findKept(): Promise<Kept> {
  const cache = await openCache("pocket");
  const kept: Kept = { file: new Blob(), isWhole: false, version: null };
  while (!kept.isWhole) {
    const piece = await cache.match(`${pocketName}?${kept.file.size}`);
    if (!piece) break;
    kept.file = new Blob([kept.file, await piece.blob()]);
    kept.isWhole = piece.headers.has("last");
    kept.version = piece.headers.get("version");
  }
  return kept;
}

export async function forgetPocket(): Promise<void> {
  const cache = await openCache("pocket");
  await Promise.all((await cache.keys()).map((key) => cache.delete(key)));
}

/** Null if there is none beside the page. Some servers answer every path with the page. */
export async function offeredSize(): Promise<number | null> {
  const { ok, headers } = await fetch(pocketName, { method: "HEAD", cache: "no-store" });
  return ok && !headers.get("content-type")?.includes("html") ? Number(headers.get("content-length")) : null;
}

/** Goes on from what is kept, if the server can, and still has that file. */
export async function download(signal: AbortSignal, onProgress: (bytes: number) => void): Promise<void> {
  const { file, version: keptVersion, isWhole } = await findKept();
  if (isWhole) return;
  // One byte again, or a file that ends just here would be refused as out of range.
  const range = keptVersion ? { range: `bytes=${file.size - 1}-`, "if-range": keptVersion } : undefined;
  const { ok, status, headers, body } = await fetch(pocketName, { headers: range, cache: "no-store", signal });
  if (!ok || !body) throw new Error(`status ${status}`);
  const goesOn = status === 206;
  if (!goesOn) await forgetPocket();

  const tag = headers.get("etag");
  const version = (tag?.startsWith('"') ? tag : headers.get("last-modified")) ?? "";
  const cache = await openCache("pocket");
  const reader = body.getReader();
  let start = goesOn ? file.size : 0;
  let skipped = goesOn ? 1 : 0;
  let chunks: BlobPart[] = [];
  for (let size = 0, isLast = false; !isLast; ) {
    const { done, value = new Uint8Array() } = await reader.read();
    isLast = done;
    chunks.push(value.subarray(skipped));
    size += value.subarray(skipped).length;
    if (value.length > 0) skipped = 0;
    if (isLast || size >= pieceSize) {
      const labels = { version, ...(isLast && { last: "yes" }) };
      await cache.put(`${pocketName}?${start}`, new Response(new Blob(chunks), { headers: labels }));
      [start, size, chunks] = [start + size, 0, []];
    }
    onProgress(start + size);
  }
}

/** So that the page opens with no connection; offline.js answers from these. */
export async function keepPage(): Promise<void> {
  const engineFiles = ["merel.wasm.zz", "networks/nine.bin", "networks/endings-nine.bin"].map((name) => urlOf(name));
  const files = ["index.html", "page.js", "style.css", "icon.svg", ...engineFiles];
  const cache = await openCache("page");
  await cache.addAll(files);
  // A server may have no index for its folder.
  await cache.add("./").catch(() => undefined);
  const wanted = ["./", ...files].map((name) => new URL(name, location.href).href);
  for (const key of await cache.keys()) if (!wanted.includes(key.url)) await cache.delete(key);
  await navigator.serviceWorker.register("offline.js");
  await navigator.serviceWorker.ready;
}

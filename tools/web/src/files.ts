// Reads the engine's files. Beside each lies a script that holds it in Base64, for a page that is opened from a folder
// and may not fetch, and for a server that withholds the file or got it damaged, as by FTP in text mode.
import { checksum } from "./checksum.js";

/** From build.js. */
declare const MEREL_FILES: Record<string, { size: number; checksum: number }>;

/** Where each script leaves its text. */
const page = globalThis as { merelFile?: string };

export interface Transfer {
  signal: AbortSignal;
  cache: RequestCache;
  /** From 0 to 1. */
  onProgress(fraction: number): void;
}

export const isServed = /^https?:/.test(origin);

export const sizeOf = (name: string): number => MEREL_FILES[name]?.size ?? 0;

/** With its checksum, so that no cache answers with the file of another release. */
export const urlOf = (name: string, suffix = ""): string => `${name}${suffix}?${MEREL_FILES[name]?.checksum}`;

async function fetchFile(url: string, size: number, { signal, cache, onProgress }: Transfer): Promise<Blob> {
  const response = await fetch(url, { signal, cache });
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    received += chunk.value.length;
    onProgress(Math.min(received / size, 1));
  }
  return new Blob(chunks);
}

/** A script element would show no progress. A minifier may change the quotes, and what stands around them. */
async function fetchScript(url: string, size: number, transfer: Transfer): Promise<string> {
  const source = await (await fetchFile(url, size, transfer)).text();
  return source.split(/["'`]/).reduce((longest, part) => (part.length > longest.length ? part : longest));
}

function runScript(src: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const take = (): void => {
      if (page.merelFile) resolve(page.merelFile);
      else reject(new Error("its script cannot be read"));
      delete page.merelFile;
    };
    document.head.append(Object.assign(document.createElement("script"), { src, onload: take, onerror: take }));
  });
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

export async function readFile(name: string, transfer: Transfer): Promise<Uint8Array> {
  const expected = MEREL_FILES[name]?.checksum;
  const checked = (bytes: Uint8Array): Uint8Array => {
    if (checksum(bytes) !== expected) throw new Error("it is damaged");
    return bytes;
  };
  if (!isServed) return checked(fromBase64(await runScript(`${name}.js`)));

  try {
    const file = await fetchFile(urlOf(name), sizeOf(name), transfer);
    return checked(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return fetchScript(urlOf(name, ".js"), (sizeOf(name) * 4) / 3, transfer)
      .then((text) => checked(fromBase64(text)))
      .catch(() => Promise.reject(error));
  }
}

// A page that is opened from a folder may run a script but not fetch a file, so the engine and each network come as
// scripts. To keep the download small each is gzipped, and written in UTF-16 with nearly 16 bits to a character;
// Base64 would add a third.

interface Packed {
  size: number;
  text: string;
}

/** Where each such script leaves its file. */
const page = globalThis as { merelFile?: Packed };

// The digits are the characters after the last one that a string must escape, without the surrogates. That is too few
// for 16 bits each, so only a digit whose low 15 bits are below `wideDigits` has a 16th.
const firstDigit = 0x5d;
const firstSurrogate = 0xd800;
const surrogates = 0x800;
const wideDigits = 0x8000 - firstDigit - surrogates;

function toBytes({ size, text }: Packed): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(2 * text.length);
  let [held, bits, to] = [0, 0, 0];
  for (let from = 0; from < text.length; ++from) {
    const unit = text.charCodeAt(from);
    const digit = (unit < firstSurrogate ? unit : unit - surrogates) - firstDigit;
    held |= digit << bits;
    for (bits += (digit & 0x7fff) < wideDigits ? 16 : 15; bits >= 8; held >>= 8, bits -= 8) bytes[to++] = held;
  }
  return bytes.subarray(0, size);
}

function runScript(src: string): Promise<Packed> {
  return new Promise((resolve, reject) => {
    const take = (): void => {
      if (page.merelFile) resolve(page.merelFile);
      else reject(new Error(`${src} could not be loaded`));
      delete page.merelFile;
    };
    document.head.append(Object.assign(document.createElement("script"), { src, onload: take, onerror: take }));
  });
}

export async function readPackedFile(script: string): Promise<ArrayBuffer> {
  const packed = new Blob([toBytes(await runScript(script))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// A page that is opened from a folder may run a script but not fetch a file, so the engine comes as a script. To keep
// the download small it is gzipped, and written in UTF-16 with three characters to 47 bits; Base64 would add a third.

declare const merelEngine: { size: number; text: string };

// The digits lie between the characters that a string must escape and the surrogates.
const firstDigit = 0x100;
const base = 52016;

function toBytes({ size, text }: typeof merelEngine): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Math.ceil((text.length * 47) / 24));
  let [held, bits, to] = [0, 0, 0];
  const put = (value: number, width: number): void => {
    for (held |= value << bits, bits += width; bits >= 8; held >>= 8, bits -= 8) bytes[to++] = held;
  };
  const digit = (at: number): number => text.charCodeAt(at) - firstDigit;
  for (let from = 0; from < text.length; from += 3) {
    const group = (digit(from) * base + digit(from + 1)) * base + digit(from + 2);
    const high = Math.floor(group / 2 ** 24);
    put(group - high * 2 ** 24, 24);
    put(high, 23);
  }
  return bytes.subarray(0, size);
}

export async function readEngineFile(): Promise<ArrayBuffer> {
  await new Promise((onload, reject) => {
    const onerror = (): void => reject(new Error("engine.js could not be loaded"));
    document.head.append(Object.assign(document.createElement("script"), { src: "engine.js", onload, onerror }));
  });
  const packed = new Blob([toBytes(merelEngine)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

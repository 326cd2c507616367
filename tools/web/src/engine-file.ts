// A page that is opened from a folder may run a script but not fetch a file, so the engine comes as a script. To keep
// the download small it is gzipped, and written in UTF-16 with 15 bits to a character; Base64 would add a third.

declare const merelEngine: { size: number; text: string };

function toBytes({ size, text }: typeof merelEngine): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(size);
  for (let held = 0, bits = 0, from = 0, to = 0; to < size; held >>= 8, bits -= 8) {
    if (bits < 8) {
      held |= (text.charCodeAt(from++) - 0x4000) << bits;
      bits += 15;
    }
    bytes[to++] = held;
  }
  return bytes;
}

export async function readEngineFile(): Promise<ArrayBuffer> {
  await new Promise((onload, reject) => {
    const onerror = (): void => reject(new Error("engine.js could not be loaded"));
    document.head.append(Object.assign(document.createElement("script"), { src: "engine.js", onload, onerror }));
  });
  const packed = new Blob([toBytes(merelEngine)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

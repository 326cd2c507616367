// Writes the page into dist/, from the npm package in node_modules/merel.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

// Three characters to 47 bits. src/engine-file.ts says why, and reads it.
function toText(bytes) {
  const [firstDigit, base] = [0x100, 52016];
  const padded = Buffer.concat([bytes, Buffer.alloc(8)]);
  const bitsAt = (place, bits) => (padded.readUInt32LE(place >> 3) >>> (place & 7)) % 2 ** bits;
  const units = new Uint16Array(3 * Math.ceil((bytes.length * 8) / 47));
  for (let at = 0, place = 0; at < units.length; place += 47) {
    const group = bitsAt(place, 24) + bitsAt(place + 24, 23) * 2 ** 24;
    for (const weight of [base * base, base, 1]) units[at++] = firstDigit + (Math.floor(group / weight) % base);
  }
  return Buffer.from(units.buffer).toString("utf16le");
}

cpSync("static", "dist", { recursive: true });
// A classic script, since a browser loads no module from a folder.
buildSync({
  entryPoints: { page: "src/main.ts", style: "src/style/page.css" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "iife",
  target: ["es2022", "safari16.4"],
  define: { "import.meta.url": "location.href" },
  logLevel: "warning",
});
const packed = gzipSync(readFileSync("node_modules/merel/dist/merel.wasm"), { level: 9 });
writeFileSync("dist/engine.js", `\uFEFFmerelEngine={size:${packed.length},text:"${toText(packed)}"};\n`, "utf16le");

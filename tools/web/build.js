// Writes the page into dist/, from the npm package in node_modules/merel.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

// Fifteen bits to a character. src/engine-file.ts says why, and reads it.
function toText(bytes) {
  const units = new Uint16Array(Math.ceil((bytes.length * 8) / 15));
  let [held, bits, at] = [0, 0, 0];
  for (const byte of bytes) {
    held |= byte << bits;
    if ((bits += 8) < 15) continue;
    units[at++] = 0x4000 + (held & 0x7fff);
    held >>= 15;
    bits -= 15;
  }
  if (bits > 0) units[at] = 0x4000 + held;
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
const packed = gzipSync(readFileSync("node_modules/merel/dist/merel.wasm"));
writeFileSync("dist/engine.js", `\uFEFFmerelEngine={size:${packed.length},text:"${toText(packed)}"};\n`, "utf16le");

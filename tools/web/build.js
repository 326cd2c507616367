// Writes the page into dist/, from the npm package in node_modules/merel.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

// A character to 15 or 16 bits. src/packed-file.ts says why, and reads it.
function toText(bytes) {
  const [firstDigit, firstSurrogate, surrogates] = [0x5d, 0xd800, 0x800];
  const wideDigits = 0x8000 - firstDigit - surrogates;
  const padded = Buffer.concat([bytes, Buffer.alloc(4)]);
  const units = [];
  for (let place = 0; place < bytes.length * 8;) {
    const bits = padded.readUInt32LE(place >> 3) >>> (place & 7);
    const width = (bits & 0x7fff) < wideDigits ? 16 : 15;
    const unit = firstDigit + (bits % 2 ** width);
    units.push(unit < firstSurrogate ? unit : unit + surrogates);
    place += width;
  }
  return Buffer.from(Uint16Array.from(units).buffer).toString("utf16le");
}

function pack(file, script) {
  const packed = gzipSync(readFileSync(`node_modules/merel/dist/${file}`), { level: 9, memLevel: 9 });
  writeFileSync(`dist/${script}`, `\uFEFFmerelFile={size:${packed.length},text:"${toText(packed)}"};\n`, "utf16le");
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
pack("merel.wasm", "engine.js");
for (const name of readdirSync("node_modules/merel/dist/networks")) {
  pack(`networks/${name}`, `network-${name.replace(".bin", ".js")}`);
}

// Writes the page into dist/, from the npm package in node_modules/merel.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { buildSync } from "esbuild";

import { checksum } from "./src/checksum.js";

const merel = "node_modules/merel/dist";

cpSync("static", "dist", { recursive: true });
mkdirSync("dist/networks", { recursive: true });

// Each file of the engine, and the copy of it that src/files.ts falls back on.
const files = {};
for (const name of ["merel.wasm.zz", ...readdirSync(`${merel}/networks`).map((file) => `networks/${file}`)]) {
  // The first turn waits for the module, and not every server compresses. The other files would gain little.
  const whole = readFileSync(`${merel}/${name.replace(/\.zz$/, "")}`);
  const bytes = name.endsWith(".zz") ? deflateSync(whole, { level: 9 }) : whole;
  writeFileSync(`dist/${name}`, bytes);
  writeFileSync(`dist/${name}.js`, `globalThis.merelFile = "${bytes.toString("base64")}";\n`);
  files[name] = { size: bytes.length, checksum: checksum(bytes) };
}

// A classic script, since a browser loads no module from a folder.
buildSync({
  entryPoints: { page: "src/main.ts", style: "src/style/page.css" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "iife",
  target: ["es2022", "safari16.4"],
  define: { "import.meta.url": "location.href", MEREL_FILES: JSON.stringify(files) },
  logLevel: "warning",
});

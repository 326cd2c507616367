// Bundles src/ into dist/. Usage: node build.js <folder of the WebAssembly build> <folder engine/> <version>
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { buildSync } from "esbuild";

const [wasmFolder, engineFolder, version] = process.argv.slice(2);

buildSync({ entryPoints: ["src/checksum.ts"], outfile: "checksum.js" });
const { checksum } = await import("./checksum.js");
const checksums = {};
mkdirSync("dist/networks", { recursive: true });
// As wasm/networks.cpp reads them.
for (const [variant, parts] of Object.entries({
  nine: ["eval/networks/nine.bin", "book/book.bin"],
  lasker: ["eval/networks/lasker.bin"],
  twelve: ["eval/networks/twelve.bin"],
})) {
  const bytes = Buffer.concat(parts.map((part) => readFileSync(`${engineFolder}/${part}`)));
  writeFileSync(`dist/networks/${variant}.bin`, bytes);
  checksums[variant] = checksum(bytes);
}

function bundle(host, settings) {
  return buildSync({
    bundle: true,
    target: "es2022",
    format: "esm",
    logLevel: "warning",
    alias: { "merel:runtime": `./runtime-${host}.cjs` },
    ...settings,
    define: {
      MEREL_VERSION: JSON.stringify(version),
      MEREL_NETWORK_CHECKSUMS: JSON.stringify(checksums),
      ...settings.define,
    },
  });
}

for (const host of ["web", "node"]) copyFileSync(`${wasmFolder}/merel_${host}.js`, `runtime-${host}.cjs`);

const worker = bundle("web", { entryPoints: ["src/browser-worker.ts"], format: "iife", minify: true, write: false });
bundle("web", {
  entryPoints: ["src/browser.ts"],
  outdir: "dist",
  define: { MEREL_WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
});
// Only the engine's thread reads the disk.
bundle("web", { entryPoints: ["src/node.ts", "src/cli.ts"], outdir: "dist", platform: "node", splitting: true });
bundle("node", {
  entryPoints: ["src/node-worker.ts"],
  outfile: "dist/node-worker.cjs",
  platform: "node",
  format: "cjs",
});
copyFileSync(`${wasmFolder}/merel_web.wasm`, "dist/merel.wasm");

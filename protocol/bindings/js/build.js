// Bundles src/ into dist/. Usage: node build.js <folder of the WebAssembly build> <folder engine/> <version>
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { buildSync } from "esbuild";

import { generate } from "./generate.js";

const [wasmFolder, engineFolder, version] = process.argv.slice(2);

for (const host of ["web", "node"]) copyFileSync(`${wasmFolder}/merel_${host}.js`, `runtime-${host}.cjs`);
mkdirSync("dist/networks", { recursive: true });
copyFileSync(`${wasmFolder}/merel_web.wasm`, "dist/merel.wasm");

const { default: createRuntime } = await import("./runtime-node.cjs");
const runtime = await createRuntime({ locateFile: () => "dist/merel.wasm" });
const tables = JSON.parse(runtime.UTF8ToString(runtime._merel_tables()).slice(1));

buildSync({ entryPoints: ["src/checksum.ts"], outfile: "checksum.js" });
const { checksum } = await import("./checksum.js");
const checksums = {};
for (const name of new Set(tables.variants.map(({ network }) => network))) {
  // As wasm/networks.cpp reads them.
  const parts = [`eval/networks/${name}.bin`, ...(name === "nine" ? ["book/book.bin"] : [])];
  const bytes = Buffer.concat(parts.map((part) => readFileSync(`${engineFolder}/${part}`)));
  writeFileSync(`dist/networks/${name}.bin`, bytes);
  checksums[name] = checksum(bytes);
}
writeFileSync("src/generated.ts", generate(tables, checksums));

function bundle(host, settings) {
  return buildSync({
    bundle: true,
    target: "es2022",
    format: "esm",
    logLevel: "warning",
    alias: { "merel:runtime": `./runtime-${host}.cjs` },
    ...settings,
    define: { MEREL_VERSION: JSON.stringify(version), ...settings.define },
  });
}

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

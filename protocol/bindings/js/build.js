// Bundles src/ into dist/. Usage: node build.js <folder of the WebAssembly build> <folder engine/> <version>
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { buildSync, transformSync } from "esbuild";

import { generate } from "./generate.js";

const [wasmFolder, engineFolder, version] = process.argv.slice(2);

for (const host of ["web", "node"]) copyFileSync(`${wasmFolder}/merel_${host}.js`, `runtime-${host}.cjs`);
const { default: createRuntime } = await import("./runtime-node.cjs");
const runtime = await createRuntime({ locateFile: () => `${wasmFolder}/merel_web.wasm` });
const tables = JSON.parse(runtime.UTF8ToString(runtime._merel_tables()).slice(1));

// What each file is made of, as wasm/data.cpp names and reads them.
const parts = { merel: [`${wasmFolder}/merel_web.wasm`] };
for (const { network } of tables.variants) parts[network] = [`${engineFolder}/eval/networks/${network}.bin`];
parts.nine.push(`${engineFolder}/book/book.bin`);
for (const folder of [`${engineFolder}/tables/endings`, `${engineFolder}/tables/openings`]) {
  for (const file of readdirSync(folder).sort()) {
    const [, game = "nine", noFlying] = file.match(/^(?:(\w+)-)?(no)?fly-/);
    (parts[`endings-${game}${noFlying ? "-nofly" : ""}`] ??= []).push(`${folder}/${file}`);
  }
}

buildSync({ entryPoints: ["src/checksum.ts"], outfile: "checksum.js" });
const { checksum } = await import("./checksum.js");
const pathOf = (name) => (name === "merel" ? "merel.wasm" : `networks/${name}.bin`);
const checksums = {};
for (const folder of ["networks", "base64"]) mkdirSync(`dist/${folder}`, { recursive: true });
for (const [name, files] of Object.entries(parts)) {
  const bytes = Buffer.concat(files.map((file) => readFileSync(file)));
  writeFileSync(`dist/${pathOf(name)}`, bytes);
  writeFileSync(`dist/base64/${name}.json`, JSON.stringify(bytes.toString("base64")));
  checksums[name] = checksum(bytes);
}
writeFileSync("src/generated.ts", generate(tables, checksums));

// How a bundle gets at a file. Each name is spelt out, so that the user's bundler finds it. Those for Node, and Vite's
// development server, follow only imports.
const ways = {
  url: (name) => `new URL("./${pathOf(name)}", import.meta.url)`,
  import: (name) => `import("./base64/${name}.json").then((text) => "data:;base64," + text.default)`,
  require: (name) => `Buffer.from(require("./base64/${name}.json"), "base64")`,
};
for (const [way, reach] of Object.entries(ways)) {
  const members = Object.keys(parts).map((name) => `"${name}": () => ${reach(name)}`);
  writeFileSync(`files-${way}.js`, `export const packaged = { ${members.join(", ")} };`);
}

const boardStyle = transformSync(readFileSync("src/view/board.css"), { loader: "css", minify: true, target: "safari16.4" });

function bundle(entry, { host = "web", way = "url", worker = "", ...settings }) {
  return buildSync({
    entryPoints: [`src/${entry}.ts`],
    bundle: true,
    target: "es2022",
    format: "esm",
    logLevel: "warning",
    external: ["*.json", "./node-core.js", "./node.js"],
    alias: {
      "merel:runtime": `./runtime-${host}.cjs`,
      "merel:files": `./files-${way}.js`,
      fs: "./builtin-fs.js",
      path: "./builtin-path.js",
    },
    define: {
      __dirname: '""',
      MEREL_VERSION: JSON.stringify(version),
      MEREL_WORKER_SOURCE: JSON.stringify(worker),
      MEREL_BOARD_STYLE: JSON.stringify(boardStyle.code),
    },
    write: false,
    ...settings,
  }).outputFiles[0].text;
}

const write = (file, text) => writeFileSync(`dist/${file}`, text.replaceAll('"./node-core.js"', '"./node-core.cjs"'));

const inBrowser = { worker: bundle("browser-worker", { format: "iife", minify: true }) };
write("browser.js", bundle("browser", inBrowser));
write("browser-development.js", bundle("browser", { ...inBrowser, way: "import" }));
write("board.js", bundle("view/index", {}));
write("board.cjs", bundle("view/index", { format: "cjs" }));
write("board.css", boardStyle.code);

// The run-time is written for CommonJS. These two and `__dirname` let it lie in an ES module too.
for (const name of ["fs", "path"]) writeFileSync(`builtin-${name}.js`, `export * from "node:${name}";`);
const inNode = { platform: "node", host: "node", format: "cjs" };
const worker = bundle("node-worker", { ...inNode, minify: true });
write("node-core.cjs", bundle("node-core", { ...inNode, way: "require" }));
write("node.cjs", bundle("node", { ...inNode, worker }));
write("node.js", bundle("node", { ...inNode, worker, format: "esm" }));
write("cli.js", bundle("cli", { platform: "node" }));

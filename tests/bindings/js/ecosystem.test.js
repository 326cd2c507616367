// The package where people use it: required, bundled, in Vite's development server and in Vue.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { buildSync } from "esbuild";
import { Board, Engine } from "merel";
import { createServer } from "vite";
import { computed, reactive, watchEffect } from "vue";

import { launchChromium } from "./chromium.js";
import { run } from "./support.js";

const require = createRequire(import.meta.url);

/** It needs the module, the network, the endings and the engine's thread. */
const trial = `Engine.start({ TablePath: "" }).then(async (engine) => {
  const { move } = await engine.search(new Board("WW....../B.W...../B...B... w 0 0 0"), { depth: 4 });
  console.log(move, (await engine.probe(new Board())).result);
});`;
const printed = /^f6-g7x\w\d draw\n?$/;

test("require and import give the same classes, with types", () => {
  assert.equal(require("merel").Board, Board);
  assert.equal(typeof require("merel/board").mountBoard, "function");
  writeFileSync("required.cts", `import merel = require("merel");\nconst { Board, Engine } = merel;\n${trial}`.replace(")).result", "))?.result"));
  assert.equal(run("node_modules/typescript/bin/tsc", ["--strict", "--module", "node16", "--types", "node", "required.cts"]), "");
  assert.match(run("node", ["required.cjs"]), printed);
});

for (const format of ["cjs", "esm"]) {
  test(`a bundle for Node in the format ${format} needs no other file`, (context) => {
    const folder = mkdtempSync(join(tmpdir(), "merel-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const outfile = join(folder, format === "cjs" ? "app.cjs" : "app.mjs");
    const stdin = { contents: `import { Board, Engine } from "merel";\n${trial}`, resolveDir: "." };
    buildSync({ stdin, bundle: true, platform: "node", format, outfile });
    assert.match(run("node", [outfile]), printed);
  });
}

test("Vite's development server needs no settings", async (context) => {
  const imports = `import { Board, Engine } from "merel";\nimport { mountBoard } from "merel/board";`;
  const mount = `await Engine.start();\nmountBoard(document.body, new Board());`;
  writeFileSync("vite.html", `<!doctype html><body><script type="module">${imports}\n${mount}\n${trial}</script></body>`);
  const server = await createServer({ configFile: false, logLevel: "error", server: { host: "127.0.0.1", port: 0 }, optimizeDeps: { entries: "vite.html" } });
  const browser = await launchChromium();
  context.after(() => Promise.all([browser.close(), server.close()]));
  await server.listen();
  const page = await browser.newPage();
  const said = page.waitForEvent("console", { predicate: (line) => line.type() === "log", timeout: 120_000 });
  await page.goto(`${server.resolvedUrls.local[0]}vite.html`, { timeout: 120_000 });
  assert.match((await said).text(), printed);
  assert.equal(await page.locator(".point").count(), 24);
});

test("a board and an engine work inside Vue's reactive state, which sees each turn", async () => {
  const engine = await Engine.start();
  const state = reactive({ board: new Board(), engine, limit: { depth: 2, searchmoves: ["f4"] } });
  const turns = computed(() => state.board.legalMoves().length);
  const seen = new Set();
  watchEffect(() => seen.add(state.board.fen()), { flush: "sync" });
  assert.equal(turns.value, 24);
  state.board.push("d6");
  assert.equal(turns.value, 23);
  state.board.push((await state.engine.search(state.board, state.limit)).move);
  assert.deepEqual([turns.value, state.board.history(), state.board.copy().pop()], [22, ["d6", "f4"], "f4"]);
  assert.equal(state.board.pop(), "f4");
  assert.deepEqual([turns.value, seen.size], [23, 3]);
  await state.engine.quit();
});

test("a file that is not the module gets an error that says what to do", () => {
  const whole = JSON.stringify(require.resolve("merel/merel.wasm"));
  const tryWith = (bytes) =>
    run("node", ["-e", `const { init } = require("merel"); init(${bytes}).catch((error) => console.log(String(error)))`]);
  assert.match(tryWith(`Buffer.from("<!doctype html>")`), /^MerelError: .* a web page.*merel\/merel\.wasm.*init\(\)/);
  assert.match(tryWith(`fs.readFileSync(${whole}).subarray(0, -1)`), /^MerelError: .* damaged.*init\(\)/);
  assert.equal(tryWith(`fs.readFileSync(${whole})`), "");
});

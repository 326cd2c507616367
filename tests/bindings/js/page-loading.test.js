// The page on servers that are slow, stall, fail or hold damaged files.
import assert from "node:assert/strict";
import { isAscii } from "node:buffer";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";

import { transformSync } from "esbuild";
import {
  button,
  desktop,
  expectAccessible,
  hint,
  history,
  letTimePass,
  newGame,
  open,
  phone,
  reload,
  serve,
  settled,
  status,
  tap,
  visit,
} from "./page-support.js";

const engineFiles = ({ asked }) => asked.filter((name) => /wasm|bin/.test(name));
const progress = (page, percent) => page.locator("#loading", { hasText: `${percent}%` }).waitFor();
const stall = (response, bytes) => response.write(bytes.subarray(0, Math.ceil(bytes.length / 4)));
const refuse = (response) => response.writeHead(503).end();
const inTextMode = (bytes) => Buffer.from(bytes.toString("latin1").replace(/\r?\n/g, "\r\n"), "latin1");

test("has the package's own files, and all else in ASCII", () => {
  const names = readdirSync("page", { recursive: true }).filter((name) => /\.(zz|bin|js|css|svg)$/.test(name));
  assert.ok(names.includes("merel.wasm.zz") && names.includes("networks/twelve.bin.js"));
  const unpacked = inflateSync(readFileSync("page/merel.wasm.zz"));
  assert.ok(unpacked.equals(readFileSync("node_modules/merel/dist/merel.wasm")));
  for (const name of names.filter((name) => !name.endsWith(".zz"))) {
    const bytes = readFileSync(`page/${name}`);
    assert.ok(
      name.endsWith(".bin") ? bytes.equals(readFileSync(`node_modules/merel/dist/${name}`)) : isAscii(bytes),
      name,
    );
  }
});

test("loads a network only for max and for hints, and only that game's", async (context) => {
  const server = await serve(context);
  const page = await open(context, desktop, server.page);
  for (const level of ["Easy", "Medium", "Hard"]) {
    await newGame(page, level, "White");
    await settled(page);
    assert.equal((await history(page)).length, 1);
  }
  assert.deepEqual(engineFiles(server), ["merel.wasm.zz"]);
  const bytes = server.asked.reduce((sum, name) => sum + statSync(`page/${name}`).size, 0);
  assert.ok(bytes <= 1_000_000, `${bytes} bytes`);
  await hint(page);
  await newGame(page, "Twelve", "Max", "White");
  await settled(page);
  await hint(page);
  assert.deepEqual(engineFiles(server), ["merel.wasm.zz", "nine.bin", "endings-nine.bin", "twelve.bin", "endings-twelve.bin"]);
});

test("a slow server: each download shows its progress, and a pause loses none", async (context) => {
  let sendRest;
  const inTwoParts = (response, bytes) => {
    stall(response, bytes);
    sendRest = () => response.end(bytes.subarray(Math.ceil(bytes.length / 4)));
  };
  const server = await serve(context, { "merel.wasm.zz": inTwoParts, "nine.bin": inTwoParts });
  const page = await visit(context, phone, server.page);
  await progress(page, 25);
  assert.match(await status(page), /^Setting up… Loading Merel, \d\.\d MB…$/);
  sendRest();
  await settled(page);

  await newGame(page, "Max");
  const board = await page.locator("#board").boundingBox();
  await tap(page, "d6");
  await progress(page, 25);
  assert.match(await status(page), /^Merel's turn Loading /);
  await expectAccessible(page);
  assert.deepEqual(await page.locator("#board").boundingBox(), board);
  await letTimePass(page);
  await button(page, "Try again").waitFor();
  assert.deepEqual(await page.locator("#board").boundingBox(), board);
  sendRest();
  await settled(page);
  assert.equal((await history(page)).length, 2);
  assert.deepEqual(engineFiles(server), ["merel.wasm.zz", "nine.bin", "endings-nine.bin"]);
});

test("a stalled server: each download can be tried again", async (context) => {
  const server = await serve(context, { "merel.wasm.zz": () => undefined, "nine.bin": stall });
  const page = await visit(context, phone, server.page);
  const tryAgain = async (name, percent) => {
    await progress(page, percent);
    await letTimePass(page);
    assert.match(await status(page), /The download has stalled/);
    server.faults[name] = undefined;
    await button(page, "Try again").click();
    await settled(page);
  };
  await tryAgain("merel.wasm.zz", 0);
  await newGame(page, "Max", "White");
  await tryAgain("nine.bin", 25);
  assert.equal((await history(page)).length, 1);
});

test("a hint that waits for its download holds up no turn, and comes for no later one", async (context) => {
  const server = await serve(context, { "nine.bin": stall });
  const page = await open(context, desktop, server.page);
  await button(page, "Hint").click();
  await progress(page, 25);
  await tap(page, "d6");
  await settled(page);
  assert.equal((await history(page)).length, 2);
  assert.equal(await status(page), "Your turn Place a stone on an empty point.");
  await letTimePass(page);
  delete server.faults["nine.bin"];
  await hint(page);
  const [, point] = (await status(page)).match(/place on (..)/);
  assert.ok(!(await history(page)).includes(point));
});

test("a server that fails is named, and asked again", async (context) => {
  const cut = (response, bytes) => response.write(bytes.subarray(0, 1000), () => response.destroy());
  const faults = { "merel.wasm.zz": cut, "merel.wasm.zz.js": cut, "nine.bin": refuse, "nine.bin.js": refuse };
  const server = await serve(context, faults);
  const page = await visit(context, phone, server.page);
  await page.getByText("Cannot load merel.wasm.zz: no connection.").waitFor();
  await expectAccessible(page);
  delete faults["merel.wasm.zz"];
  await button(page, "Try again").click();
  await settled(page);

  await button(page, "Hint").click();
  await page.getByText("Cannot load networks/nine.bin: status 503.").waitFor();
  delete faults["nine.bin"];
  await hint(page);
});

test("an engine that breaks down leaves nobody waiting", async (context) => {
  const page = await open(context, desktop);
  await page.evaluate(() => {
    Worker.prototype.postMessage = function () {
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "Out of memory" })));
    };
  });
  await tap(page, "d6");
  await page.getByText("Out of memory. Reload to try again.").waitFor();
  await reload(page);
  assert.equal((await history(page)).length, 2);
});

test("works after FTP in text mode and a minifier, served and from a folder", async (context) => {
  cpSync("page", "uploaded", { recursive: true });
  for (const name of ["index.html", "style.css", "merel.wasm.zz", "networks/lasker.bin"]) {
    writeFileSync(`uploaded/${name}`, inTextMode(readFileSync(`page/${name}`)));
  }
  for (const name of ["page.js", "merel.wasm.zz.js", "networks/lasker.bin.js"]) {
    const { code } = transformSync(readFileSync(`page/${name}`, "utf8"), { minify: true, banner: "'use strict';" });
    writeFileSync(`uploaded/${name}`, inTextMode(Buffer.from(code)));
  }
  rmSync("uploaded/networks/twelve.bin.js");
  const server = await serve(context);
  let page;
  for (const url of [`${server.origin}/uploaded/index.html`, pathToFileURL("uploaded/index.html").href]) {
    page = await open(context, desktop, url);
    await newGame(page, "Lasker");
    await hint(page);
  }
  assert.deepEqual(engineFiles(server), ["merel.wasm.zz", "merel.wasm.zz.js", "lasker.bin", "endings-nine.bin", "lasker.bin.js"]);

  await newGame(page, "Twelve");
  await button(page, "Hint").click();
  await page.getByText("Cannot load networks/twelve.bin: its script cannot be read.").waitFor();
  cpSync("page/networks/twelve.bin.js", "uploaded/networks/twelve.bin.js");
  await hint(page);
});

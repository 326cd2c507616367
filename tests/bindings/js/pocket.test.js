// The pocket file in the package, and in the page.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Board, Engine } from "merel";

import { button, desktop, expectAccessible, open, phone, serve, settled } from "./page-support.js";

const path = join(process.env.MEREL_CHECKOUT, "tests/data/version-1.mpk");
const bytes = readFileSync(path);
const slowWin = (clock) => `BBBWWW../WB.....W/........ w 0 0 ${clock}`;

test("takes a path, bytes, a Blob or a function that reads", async () => {
  const read = async (offset, length) => bytes.subarray(offset, offset + length);
  for (const TablePath of [path, bytes, new Uint8Array(bytes).buffer, new Blob([bytes]), read]) {
    const engine = await Engine.start({ TablePath });
    assert.equal((await engine.probe(new Board(slowWin(21)))).plies_to_mill, 29);
    await engine.newGame();
    assert.equal((await engine.probe(new Board(slowWin(22)))).result, "draw");
    await engine.quit();
  }
});

test("refuses what is no sound pocket file, and keeps the one that it has", async () => {
  const engine = await Engine.start({ TablePath: "" });
  assert.equal(await engine.probe(new Board(slowWin(0))), null);
  await engine.configure({ TablePath: bytes });
  for (const [TablePath, message] of [
    [bytes.subarray(0, -1), /is truncated/],
    [bytes.subarray(1), /nor a pocket file/],
    [() => "text", /must be bytes/],
    [5, /must be a path, bytes/],
  ]) {
    await assert.rejects(engine.configure({ TablePath }), { name: "MerelError", message });
  }
  assert.equal((await engine.probe(new Board(slowWin(0)))).result, "win");
});

/** What follows a pocket file's end is ignored, so this one takes more than one piece of a download. */
const padded = Buffer.concat([bytes, Buffer.alloc(5e6)]);
cpSync("page", "pocket-page", { recursive: true });
writeFileSync("pocket-page/nine.mpk", padded);

const says = (page, words) => page.locator("#pocket p", { hasText: words }).waitFor();

test("the page downloads it, goes on after a break, and is then exact with no connection", async (context) => {
  const ranges = [];
  let cut;
  const send = (response) => {
    const { method, headers } = response.req;
    const start = headers["if-range"] === '"1"' ? Number(headers.range.match(/\d+/)) : 0;
    const range = start > 0 && { "content-range": `bytes ${start}-${padded.length - 1}/${padded.length}` };
    response.writeHead(range ? 206 : 200, { etag: '"1"', "content-length": padded.length - start, ...range });
    if (method === "HEAD") return response.end();
    if (ranges.push(start) > 1) return response.end(padded.subarray(start));
    response.write(padded.subarray(0, 0.9 * padded.length));
    cut = () => response.destroy();
  };
  const server = await serve(context, { "nine.mpk": send });
  const url = `${server.origin}/pocket-page/index.html`;
  const page = await open(context, phone, url);
  await button(page, "Coach").click();
  await button(page, "Download 5.3 MB").click();
  await page.waitForFunction(() => document.querySelector("#pocket progress").value > 0.89);
  await expectAccessible(page);
  cut();
  await says(page, "The download has stopped: no connection.");

  await page.reload();
  await settled(page);
  await button(page, "Coach").click();
  await button(page, "Go on downloading").click();
  await says(page, "are exact in Nine Men's Morris, also with no connection.");
  assert.ok(ranges.length === 2 && ranges[1] > 2e6, String(ranges));

  server.close();
  await page.goto("about:blank");
  // No search sees so far.
  await page.goto(`${url}#${new URLSearchParams({ turns: "", start: slowWin(0) })}`);
  await page.locator("#best-lines", { hasText: /^wins/ }).waitFor();
});

test("the page offers nothing where there is none, and drops a file that it cannot read", async (context) => {
  const server = await serve(context, { "nine.mpk": (response) => response.end(bytes.subarray(0, 1000)) });
  const page = await open(context, desktop, server.page);
  await Promise.all([page.waitForResponse(/nine\.mpk/), button(page, "Coach").click()]);
  assert.ok(await page.locator("#pocket").isHidden());

  await page.goto(`${server.origin}/pocket-page/index.html`);
  await settled(page);
  await button(page, "Coach").click();
  await button(page, "Download").click();
  await says(page, "is not one that this page can read");
});

test("the page names damage where it meets it, and drops the file", async (context) => {
  const damaged = bytes.map((byte, place) => (place > bytes.length / 8 ? byte ^ 1 : byte));
  const server = await serve(context, { "nine.mpk": (response) => response.end(damaged) });
  const link = new URLSearchParams({ turns: "", start: slowWin(0) });
  const page = await open(context, desktop, `${server.origin}/pocket-page/index.html`);
  await button(page, "Coach").click();
  await button(page, "Download").click();
  await says(page, "also with no connection.");
  await page.goto("about:blank");
  await page.goto(`${server.origin}/pocket-page/index.html#${link}`);
  await page.locator("#pocket p", { hasText: "is damaged, and has been removed" }).waitFor({ state: "attached" });
});

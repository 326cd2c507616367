// merel/board on another page than Merel's own.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { startBrowser } from "./chromium.js";
import { example, runningMill } from "./support.js";

const browser = await startBrowser();
after(() => browser.close());

async function open(name, html) {
  writeFileSync(name, `<!doctype html>${html}`);
  const page = await browser.newPage();
  await page.goto(`${browser.origin}/${name}`);
  return page;
}

test("the manual's board plays against the engine", async () => {
  const page = await open("mounted.html", example("html", 1));
  await page.getByRole("button", { name: "d6, empty" }).click();
  await page.getByRole("button", { name: /, Black/ }).waitFor();
  assert.equal(await page.getByRole("button", { name: /, White/ }).count(), 1);
});

test("two boards keep to themselves, by taps and keys, and leave a form alone", async () => {
  const page = await open("two.html", `<form><input><div id="a" style="width: 300px"></div><div id="b" style="width: 300px"></div></form>`);
  await page.evaluate(async (position) => {
    const { Board, init } = await import("/node_modules/merel/dist/browser.js");
    const { mountBoard } = await import("/node_modules/merel/dist/board.js");
    await init();
    delete Element.prototype.getAnimations; // as in jsdom
    const seen = (globalThis.seen = []);
    const options = { onMove: ({ move }) => seen.push(move), onNote: (note) => note && seen.push(note) };
    globalThis.views = [new Board(position), new Board()].map((board, at) => mountBoard(document.querySelectorAll("form > div")[at], board, options));
  }, runningMill);
  const tap = (id, point) => page.locator(`#${id} [data-point=${point}]`).click();
  const type = async (...points) => {
    for (const point of points) await page.keyboard.type(`${point}\n`);
  };
  await tap("a", "g7");
  await type("d6", "d5", "g1");
  await tap("b", "a7");
  await type("d7");
  await page.locator("input").pressSequentially("d6 ");
  assert.equal(await page.locator("input").inputValue(), "d6 ");
  assert.deepEqual(await page.evaluate("seen"), ["First lift one of your own stones.", "d6-d5xg1", "a7", "d7"]);
  assert.equal(await page.locator(".leaving").count(), 0);
  assert.equal((await page.locator("#a").boundingBox()).height, 300);

  await page.evaluate("views[0].destroy(), views[1].update(undefined, ['g4'])");
  assert.equal(await page.locator(".point").count(), 24);
  assert.equal(await page.getByRole("button", { name: "g4, empty, hint" }).count(), 1);
});

// A browser, and what a person does with the page.
import assert from "node:assert/strict";
import { after } from "node:test";

import axe from "axe-core";
import { Board, Engine } from "merel";

import { startBrowser } from "./chromium.js";

const browser = await startBrowser();
after(() => browser.close());
const engine = await Engine.start({ Seed: 3, TablePath: "" });

export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const desktop = { viewport: { width: 1280, height: 800 } };
export const friends = { opponent: "friend", ownColour: "blue" };
const storageKey = "merel.game.1";

export async function open(context, device, url = `${browser.origin}/page/index.html`) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...device });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.context().close();
    assert.deepEqual(errors, []);
  });
  // The same games every time, and without the pauses for the eye.
  await page.addInitScript(() => {
    const wait = setTimeout;
    Math.random = () => 0.5;
    globalThis.setTimeout = (work) => wait(work);
  });
  await page.goto(url);
  await settled(page);
  return page;
}

export const settled = (page) => page.locator("body[data-state=playing], body[data-state=over]").waitFor();
export const button = (page, name) => page.getByRole("button", { name });
export const status = async (page) => (await page.locator("#headline, #detail").allTextContents()).join(" ");
export const listedTurns = (page) => page.locator("#turns li").count();
export const flip = (page) => page.getByRole("switch", { name: "Flying" }).click();
export const marked = (page, mark) =>
  page.locator(`.point.${mark}`).evaluateAll((all) => all.map((one) => one.dataset.point).sort());
export const savedBoard = async (page) =>
  new Board(JSON.parse(await page.evaluate((key) => localStorage[key], storageKey)).board);

export async function tap(page, ...points) {
  for (const point of points) await page.locator(`[data-point=${point}]`).click();
}

export async function type(page, ...points) {
  for (const point of points) await page.keyboard.type(`${point}\n`);
}

export async function reloadWith(page, saved) {
  await page.evaluate(([key, text]) => (localStorage[key] = text), [storageKey, JSON.stringify(saved)]);
  await page.reload();
  await settled(page);
}

export async function newGame(page, ...choices) {
  await button(page, "New game").click();
  for (const name of choices) await page.getByRole("radio", { name }).check();
  await button(page, "Start").click();
}

/** Plays the people's turns to the end. After each, the page must show and name the board's stones. */
export async function playOut(page, enter, levels) {
  for (;;) {
    await settled(page);
    const board = await savedBoard(page);
    const { white, black } = board.state().stones;
    const shown = await page.evaluate(() => ({
      labels: [...document.querySelectorAll(".point")].map((point) =>
        point.ariaLabel.split(", ").slice(0, 2).join(" "),
      ),
      stones: document.querySelectorAll(".stone:not(.leaving)").length,
    }));
    const expected = [...white.map((point) => `${point} Blue`), ...black.map((point) => `${point} White`)];
    assert.deepEqual(shown.labels.filter((label) => !label.endsWith("empty")).sort(), expected.sort());
    assert.equal(shown.stones, expected.length);
    if (board.outcome()) return board;
    await engine.configure({ Level: levels[board.turn()] });
    const { move } = await engine.search(board, { depth: 8 });
    await enter(page, ...move.split(/[-x]/));
    assert.equal((await savedBoard(page)).history()[board.history().length], move);
  }
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => (await globalThis.axe.run()).violations);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

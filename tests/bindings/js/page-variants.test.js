// The other games and the house rules on the page.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  desktop,
  expectAccessible,
  fromFolder,
  hint,
  history,
  marked,
  newGame,
  open,
  phone,
  playOut,
  reload,
  savedBoard,
  status,
  tap,
  type,
} from "./page-support.js";
import { fillingTurns, runningMill } from "./support.js";

async function readRules(page) {
  await button(page, "Rules").click();
  const text = (await page.locator("#rules").innerText()).replace(/\s+/g, " ");
  await page.keyboard.press("Escape");
  return text;
}

async function touch(page, ...points) {
  for (const point of points) await page.locator(`[data-point=${point}]`).tap();
}

test("each game has its title, hands, lines and rules", async (context) => {
  const page = await open(context, { ...phone, viewport: { width: 320, height: 500 } });
  for (const [choice, title, stones, word, diagonal] of [
    ["Twelve", "Twelve Men's Morris", 12, "twelve", true],
    ["Lasker", "Lasker Morris", 10, "ten", false],
    ["Nine", "Nine Men's Morris", 9, "nine", false],
  ]) {
    await newGame(page, choice);
    assert.equal(await page.title(), `Merel: ${title}`);
    assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), `Merel ${title}`);
    const hand = page.getByRole("img", { name: `White: ${stones} in hand` });
    assert.equal(await hand.locator(".bead").count(), stones);
    assert.ok(await hand.evaluate((row) => row.scrollWidth <= row.clientWidth + 1));
    assert.equal(await page.locator("html").evaluate((html) => `${html.scrollWidth}x${html.scrollHeight}`), "320x500");
    // Between a7 and d7, and between a7 and b6.
    const drawn = await page.locator("#board .line").getAttribute("d");
    assert.deepEqual([drawn.includes("M0,0 60,0 120,0"), drawn.includes("M0,0 20,20 40,40")], [true, diagonal]);
    const rules = await readRules(page);
    assert.deepEqual(rules.match(/your (nine|ten|twelve) stones/g), [`your ${word} stones`]);
    assert.equal(rules.includes("diagonals"), diagonal);
    // With twelve men, to open on a crossing loses.
    assert.deepEqual(
      [rules.includes("Take the four crossings"), rules.includes("Do not open on d6")],
      [!diagonal, diagonal],
    );
  }
});

for (const [way, device, enter] of [
  ["mouse", desktop, tap],
  ["touch", phone, touch],
  ["keyboard", desktop, type],
]) {
  test(`a Lasker player places or slides, by ${way}`, async (context) => {
    const page = await open(context, device);
    await newGame(page, "Lasker", "A friend");
    assert.equal(await status(page), "Blue's turn Place a stone on an empty point.");
    await enter(page, "a7", "g1");
    assert.equal(await status(page), "Blue's turn Place a stone, or lift one to slide it.");
    assert.deepEqual([(await marked(page, "open")).length, await marked(page, "movable")], [22, ["a7"]]);
    await enter(page, "g1");
    assert.equal(await status(page), "Blue's turn That point is taken.");
    await enter(page, "a7", "e3");
    assert.equal(await status(page), "Blue's turn It cannot go there. To place a stone, first put this one back.");
    assert.deepEqual(await marked(page, "target"), ["a4", "d7"]);
    await enter(page, "d7", "g1", "g1", "e3");
    assert.deepEqual(await history(page), ["a7", "g1", "a7-d7", "e3"]);
    assert.deepEqual(await page.locator(".player span").allTextContents(), ["9 in hand", "8 in hand"]);
  });
}

test("a whole game of Lasker Morris, from a folder", async (context) => {
  const page = await open(context, desktop, fromFolder);
  await newGame(page, "Lasker", "Easy");
  await hint(page);
  const board = await playOut(page, tap, { white: "hard" });
  assert.equal(board.rules.variant, "lasker");
  assert.match(await status(page), /^You win! White /);
});

test("a diagonal makes a mill, and the game outlasts a reload and a rematch", async (context) => {
  const page = await open(context, desktop);
  await newGame(page, "Twelve", "A friend");
  await tap(page, "a7", "d1", "b6", "g1");
  await reload(page);
  await tap(page, "c5");
  assert.deepEqual(await marked(page, "mill"), ["a7", "b6", "c5"]);
  await tap(page, "d1");
  await button(page, "Rematch").click();
  await button(page, "Start again").click();
  assert.match((await savedBoard(page)).fen(), / w 12 12 0$/);
  await button(page, "New game").click();
  assert.ok(await page.getByRole("radio", { name: "Twelve" }).isChecked());
  await expectAccessible(page);
});

test("a full board is a loss or a draw, as chosen", async (context) => {
  const page = await open(context, desktop);
  await newGame(page, "Twelve", "A friend");
  await type(page, ...fillingTurns);
  assert.equal(await status(page), "White wins! The board is full, and Blue cannot move.");
  assert.match(await readRules(page), /Blue has no move and loses\.(?!.*full board)/);

  await button(page, "New game").click();
  await page.getByRole("checkbox", { name: "A full board is a draw" }).check();
  await button(page, "Start").click();
  await type(page, ...fillingTurns);
  assert.equal(await status(page), "A draw The board is full.");
  assert.match(await readRules(page), /^(?!.*(and loses|turns lose)).*A full board is a draw too/);
});

test("Morabaraba says why a turn is barred", async (context) => {
  const page = await open(context, desktop);
  await newGame(page, "Morabaraba", "A friend");
  assert.match(await readRules(page), /may not run straight back.*10 without a mill once a player has three stones/);
  await page.evaluate((start) => {
    const saved = JSON.parse(localStorage.getItem("merel.game.1"));
    localStorage.setItem("merel.game.1", JSON.stringify({ ...saved, board: { ...saved.board, start } }));
  }, runningMill);
  await reload(page);
  await tap(page, "d6", "d5", "e3", "a1", "a4");
  const why = "Blue's turn d5 has just closed a mill, so it may not run straight back to d6.";
  assert.equal(await status(page), why);
  await tap(page, "d5", "d6");
  assert.equal(await status(page), why);
  assert.deepEqual(await history(page), ["d6-d5xe3", "a1-a4"]);
});

test("with the house rule, a double mill takes two stones", async (context) => {
  const page = await open(context, phone);
  await button(page, "New game").click();
  await page.getByText("House rules").click();
  await page.getByRole("combobox", { name: "Two mills at once take" }).selectOption("two");
  await page.getByRole("radio", { name: "A friend" }).check();
  await expectAccessible(page);
  await button(page, "Start").click();
  assert.match(await readRules(page), /Two mills at once take two stones/);
  await touch(page, "b6", "a7", "d6", "g1", "f4", "c5", "f2", "e3", "f6");
  assert.equal(await status(page), "A mill! Take two of White's wobbling stones.");
  await touch(page, "e3");
  await reload(page);
  assert.deepEqual(await marked(page, "takeable"), ["a7", "c5", "g1"]);
  await touch(page, "a7");
  assert.equal((await history(page)).at(-1), "f6xa7xe3");
});

// The page's review, analysis board, retry and puzzles.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Board, Engine } from "merel";

import {
  button,
  desktop,
  expectAccessible,
  friends,
  fromFolder,
  hint,
  open,
  openWith,
  phone,
  quickly,
  status,
  storedText,
  tap,
} from "./page-support.js";

const engine = await Engine.start({ TablePath: "" });

/** Blue could win, and allows the mill on g7. */
const start = "BB....../..W.W.../B...W... w 0 0 0";
const lostGame = ["f6-b6", "c5-g7xb6"];

const says = (page, words) => page.locator("#status", { hasText: words }).waitFor();
const label = (page, point, words) => page.getByRole("button", { name: new RegExp(`^${point},.*${words}$`) }).waitFor();
const play = (page, turn) => tap(page, ...turn.split(/[-x]/));

async function expectOnScreen(page) {
  for (const [width, height] of [
    [640, 360],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    const needed = await page.locator("html").evaluate((html) => [html.scrollWidth, html.scrollHeight]);
    assert.deepEqual(needed, [width, height]);
    const [words, said] = [await page.locator("#words").boundingBox(), await page.locator("#status").boundingBox()];
    assert.ok(said.y + said.height <= words.y + words.height + 1, `the words are cut at ${width}`);
  }
}

test("on a phone: a hint, the review of a lost game, its lines, and a retry", async (context) => {
  const page = await openWith(context, phone, { players: { opponent: "hard", ownColour: "blue" }, board: { start } });
  await hint(page);
  assert.match(await page.locator("#why").innerText(), /\w\.$/);
  await expectOnScreen(page);
  await play(page, lostGame[0]);
  await button(page, "Review").click();
  const stored = await storedText(page);
  await page.getByText("Faults: Blue 1, White 0").waitFor();
  await button(page, "Fault").click();
  assert.match(await status(page), /^1\. f6-b6 is a blunder .*c5-g7x/);
  await label(page, "c5", "wins");
  await expectOnScreen(page);
  await expectAccessible(page);

  await button(page, /^Better/).click();
  assert.match(await status(page), /^Trying 1\. e3-f4x/);
  await button(page, "Back").click();
  await tap(page, "e3");
  await label(page, "g7", "wins");
  await label(page, "a1", "loses");
  await quickly(page, () => button(page, "Forward").dblclick());
  assert.match(await status(page), /^1… c5-g7x.*Blue has only two stones/);

  await button(page, "Retry").click();
  await says(page, "Blue played f6-b6.");
  await play(page, "e3-a1");
  await says(page, "Not e3-a1");
  assert.doesNotMatch(await status(page), /e3-f4/);
  await expectAccessible(page);
  // The slower win is right too.
  for (const turn of ["e3-g7", "e3-f4xa7"]) {
    await button(page, "Undo").click();
    await play(page, turn);
    await says(page, `${turn} is right!`);
  }
  await button(page, "Next").click();
  await says(page, "0 of 1 at the first try");
  await button(page, "to the review").click();
  await button(page, "to the game").click();
  assert.match(await status(page), /^Merel wins/);
  assert.equal(await storedText(page), stored);
});

test("a pasted game stays text, is shared as PGN and as a link, and leaves the game alone", async (context) => {
  const device = { ...desktop, permissions: ["clipboard-read", "clipboard-write"] };
  const page = await openWith(context, device, { players: friends, board: { history: ["d6"] } });
  const stored = await storedText(page);
  const name = "<img src=x onerror=alert(1)>";
  const pgn = new Board({ start, history: lostGame, noMillLimit: 30 }).pgn({ White: name });
  await button(page, "Coach").click();
  await page.getByRole("textbox").fill("1. d6 d6");
  await button(page, "Open the text").click();
  await page.getByText(/^This cannot be opened: .*d6/).waitFor();
  await expectAccessible(page);
  const buffer = Buffer.from(`\uFEFF${pgn}`, "utf16le");
  await page.locator("[type=file]").setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer });
  await button(page, "f6–b6 ??").click();
  assert.equal(await page.locator("#hand-blue b").textContent(), name);

  const copy = async (what) => {
    await button(page, "Share").click();
    await button(page, what).click();
    await page.getByText(/is copied/).waitFor();
    await page.keyboard.press("Escape");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(await copy("Copy the PGN"), pgn);
  await page.keyboard.press("ArrowLeft");
  await play(page, "e3-g7");
  const link = await copy("Copy a link");
  await button(page, "to the game").click();
  await page.goto(link);
  await says(page, "1. e3-g7");
  assert.match(await copy("Copy the PGN"), /NMoveRule "30"/);
  await page.goto(link.replace("e3-g7", "<b>"));
  await says(page, /The link cannot be read: .*<b>/);
  assert.equal(await storedText(page), stored);
});

test("a puzzle from a folder", async (context) => {
  const page = await open(context, desktop, fromFolder);
  // The seed that the page makes of the tests' Math.random().
  const { position, solutions } = await engine.puzzle({ difficulty: "easy", seed: 500_000_001 });
  await button(page, "Coach").click();
  await button(page, "Easy").click();
  await says(page, `${position.includes(" w ") ? "Blue" : "White"} to move and`);
  const wrong = new Board(position).legalMoves().find((turn) => !solutions.includes(turn));
  await play(page, wrong);
  await says(page, `Not ${wrong}`);
  await tap(page, "d6");
  await play(page, solutions[0]);
  await says(page, `${solutions[0]} is right!`);
  await button(page, "Explore").click();
  await button(page, /^(wins|draws) /).first().click();
  await says(page, solutions[0]);
  await button(page, "to the task").click();
  await button(page, "Next").click();
  await says(page, "Puzzle 2");
  await button(page, "Solution").click();
  await says(page, `The solution is ${solutions[0]}`);
});

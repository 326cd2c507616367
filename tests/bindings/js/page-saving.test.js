// Reloads, tabs, and storage that is full or refused.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  desktop,
  expectAccessible,
  friends,
  history,
  letTimePass,
  listedTurns,
  marked,
  newGame,
  open,
  openWith,
  phone,
  reload,
  reloadWith,
  serve,
  settled,
  status,
  storedText,
  tap,
  visit,
} from "./page-support.js";

const beforeMill = ["a7", "b6", "d7", "d6"];

async function secondTab(first) {
  const second = await first.context().newPage();
  await second.goto(first.url());
  return second;
}

test("a reload keeps a lifted stone, and a mill whose stone is still to be chosen", async (context) => {
  const page = await openWith(context, desktop, {
    players: friends,
    board: { start: "WW.W..../BBB...../W...B... w 0 0 0" },
  });
  for (const [point, expected] of [
    ["g4", "Blue's turn Move g4 to a yellow dot."],
    ["g7", "A mill! Take one of White's wobbling stones."],
  ]) {
    await tap(page, point);
    await reload(page);
    assert.equal(await status(page), expected);
  }
  await tap(page, "e3");
  assert.deepEqual(await history(page), ["g4-g7xe3"]);

  await reloadWith(page, { players: friends, board: { history: beforeMill }, millStep: "g1" });
  assert.equal(await status(page), "Blue's turn Place a stone on an empty point.");
});

test("a reload keeps the mill that Merel has shown", async (context) => {
  const page = await open(context, desktop);
  // It could close either of two.
  const board = { history: ["a7", "b6", "d7", "d6", "a4", "e3"] };
  for (const millStep of ["g7", "a1"]) {
    await reloadWith(page, { players: { opponent: "easy", ownColour: "white" }, board, millStep });
    assert.match((await history(page)).at(-1), new RegExp(`^${millStep}x`));
  }
});

test("opens what 1.0 and 1.1 stored", async (context) => {
  const rules = { flying: true, noMillLimit: 50, countPlacements: true };
  const board = { ...rules, start: "......../......../........ w 9 9 0", history: ["d6", "f4"] };
  const page = await openWith(context, desktop, { board, flying: true, flyingSwitch: true, players: friends });
  assert.deepEqual([await page.title(), await listedTurns(page)], ["Merel: Nine Men's Morris", 2]);

  const start = "......../......../........ w 12 12 0";
  const twelve = { variant: "twelve", fullBoard: "draw", ...rules, start, history: [...beforeMill, "g7xb6"] };
  const saved = {
    board: twelve,
    flying: false,
    flyingSwitch: false,
    players: { opponent: "hard", ownColour: "white" },
  };
  await reloadWith(page, saved);
  assert.equal(await status(page), "Your turn Place a stone on an empty point.");
  assert.equal(await listedTurns(page), 5);
  await tap(page, "a1");
  await settled(page);
  const now = JSON.parse(await storedText(page));
  now.board.history.length -= 2;
  const usual = { doubleMill: "one", takeFromMills: "last", endgameLimit: -1, repetitions: 3, maxPlies: 0 };
  assert.deepEqual(now, { ...saved, board: { ...twelve, ...usual }, lifted: null, millStep: null, firstCapture: null });
});

test("a saved game that cannot be read stays until another is played", async (context) => {
  const page = await openWith(context, desktop, { players: friends, board: { history: ["d6", "d6"] } });
  assert.match(await status(page), /No saved game could be read/);
  assert.match(await storedText(page), /"d6","d6"/);
  await tap(page, "f4");
  assert.equal((await history(page))[0], "f4");
});

test("two tabs show one game, down to a mill half made", async (context) => {
  const first = await open(context, desktop);
  await newGame(first, "A friend");
  const second = await secondTab(first);
  await settled(second);
  await tap(first, ...beforeMill, "g7");
  await second.getByText("A mill!").waitFor();
  await tap(second, "b6");
  await first.locator("#turns li").nth(4).waitFor();
  assert.deepEqual([await history(first), await marked(first, "takeable")], [[...beforeMill, "g7xb6"], []]);
});

test("Merel replies in another tab if the first is closed", async (context) => {
  const server = await serve(context, { "nine.bin": () => undefined });
  const first = await open(context, desktop, server.page);
  await newGame(first, "Max");
  const second = await secondTab(first);
  await settled(second);
  await tap(first, "d6");
  await second.getByText("Merel is thinking…").waitFor();
  await first.close();
  delete server.faults["nine.bin"];
  await letTimePass(second);
  await settled(second);
  assert.equal((await history(second)).length, 2);
});

test("warns while storage is full, and before a reload", async (context) => {
  const page = await open(context, phone);
  const warning = page.getByRole("alert");
  await newGame(page, "A friend");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  assert.ok(await warning.isHidden());
  await tap(page, "d6");
  assert.match(await warning.innerText(), /will not save your game/);
  await expectAccessible(page);
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();

  await page.evaluate(() => localStorage.removeItem("filler"));
  await tap(page, "f4");
  assert.ok(await warning.isHidden());
  assert.deepEqual(await history(page), ["d6", "f4"]);
});

test("warns at once if storage is refused, and plays on", async (context) => {
  const page = await visit(context, desktop);
  await page.addInitScript(() => {
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await reload(page);
  assert.ok(await page.getByRole("alert").isVisible());
  assert.equal(await status(page), "Your turn Place a stone on an empty point.");
  await tap(page, "d6");
  await settled(page);
  await button(page, "Undo").click();
  assert.equal(await listedTurns(page), 0);
});

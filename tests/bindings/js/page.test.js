// The game as a page, played as a person would.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  desktop,
  expectAccessible,
  flip,
  friends,
  fromFolder,
  history,
  listedTurns,
  marked,
  newGame,
  open,
  openWith,
  phone,
  playOut,
  reload,
  reloadWith,
  settled,
  status,
  tap,
  type,
} from "./page-support.js";

test("a whole game against easy on a phone, and a rematch", async (context) => {
  const page = await open(context, phone);
  assert.match(await button(page, "New game").innerText(), /^New game/);
  await newGame(page, "Easy", "Blue");
  const { reason } = (await playOut(page, tap, { white: "max" })).outcome();
  assert.equal(
    await status(page),
    `You win! White ${reason === "blocked" ? "is blocked and cannot move" : "has only two stones left"}.`,
  );
  const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  assert.deepEqual(size, [360, 640]);

  await button(page, "Rematch").click();
  await settled(page);
  assert.equal((await history(page)).length, 1);
  assert.deepEqual(await page.locator(".player b").allTextContents(), ["Merel", "You"]);
  assert.equal(await page.getByRole("img", { name: "Blue: 8 in hand" }).locator(".bead").count(), 8);
  assert.ok(await button(page, "Undo").isDisabled());
});

test("a whole game against max by keyboard, as second, from a folder", async (context) => {
  const page = await open(context, desktop, fromFolder);
  await newGame(page, "Max", "White");
  // Max thinks by the clock, so the game varies.
  const { winner } = (await playOut(page, type, { black: "easy" })).outcome();
  assert.match(await status(page), { white: /^Merel wins White /, black: /^You win! Blue /, null: /^A draw / }[winner]);
});

test("a whole game between friends", async (context) => {
  const page = await open(context, desktop);
  await newGame(page, "A friend");
  const board = await playOut(page, tap, { white: "easy", black: "max" });
  assert.match(await status(page), /^White wins! Blue /);
  await button(page, "Undo").click();
  assert.deepEqual(await history(page), board.history().slice(0, -1));

  const turns = await listedTurns(page);
  await button(page, "Rematch").click();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  assert.equal(await listedTurns(page), turns);
  await button(page, "Rematch").click();
  await button(page, "Start again").click();
  assert.equal(await listedTurns(page), 0);
  assert.deepEqual(await page.locator(".player b").allTextContents(), ["Player 2", "Player 1"]);
});

test("marks where a stone can go, the new mill, and what may be taken", async (context) => {
  const page = await openWith(
    context,
    { ...phone, reducedMotion: "no-preference" },
    { players: friends, board: { start: "WW.W..../BBB...../W...B... w 0 0 0" } },
  );
  await tap(page, "g4");
  assert.deepEqual(await marked(page, "target"), ["f4", "g1", "g7"]);
  await tap(page, "g7");
  assert.deepEqual(await marked(page, "mill"), ["a7", "d7", "g7"]);
  assert.deepEqual(await marked(page, "takeable"), ["e3"]);
  const animations = await page.evaluate(() => document.getAnimations().map(({ animationName }) => animationName));
  assert.ok(animations.includes("merel-wobble"));
  await tap(page, "b6");
  assert.equal(await status(page), "A mill! That stone is safe in a mill.");
  await button(page, "Hint").click();
  await page.getByText("Hint: take e3.").waitFor();
  await tap(page, "e3");
  assert.match(await page.getByRole("status").textContent(), /Blue moved g4 to g7, made a mill and took e3/);

  await tap(page, "b6");
  assert.equal((await marked(page, "target")).length, 17);
  await page.getByRole("switch", { name: "Flying", checked: true }).click();
  await tap(page, "b6");
  assert.deepEqual(await marked(page, "target"), ["b4"]);
  await page.keyboard.press("Escape");
  assert.deepEqual(await marked(page, "lifted"), []);
});

test("undo, a hint and a reload against the computer", async (context) => {
  const page = await open(context, desktop);
  await newGame(page, "Hard");
  await tap(page, "d6");
  await settled(page);
  await reload(page);
  assert.equal(await page.locator(".stone").count(), 2);
  await button(page, "Computer · Hard").waitFor();
  await button(page, "Undo").click();
  assert.deepEqual(await history(page), []);

  // Both in one step of the page, so that the undo surely comes while Merel thinks.
  await page.evaluate(() => ["[data-point=a1]", "#undo"].forEach((id) => document.querySelector(id).click()));
  await button(page, "Hint").click();
  await page.getByText(/^Hint: place on/).waitFor();
  assert.equal(await status(page), `Your turn Hint: place on ${await marked(page, "hint")}.`);
  assert.deepEqual(await history(page), []);
});

test("says why a game is drawn", async (context) => {
  const start = "WW.W..../BBB...../W...B... w 0 0";
  const page = await openWith(context, desktop, { players: friends, board: { start: `${start} 49` } });
  await tap(page, "c5", "c4");
  assert.equal(await status(page), "A draw 50 turns went by without a mill.");
  const roundTrip = ["c5-c4", "e3-d3", "c4-c5", "d3-e3"];
  await reloadWith(page, { players: friends, board: { start: `${start} 0`, history: [...roundTrip, ...roundTrip] } });
  assert.equal(await status(page), "A draw The same position came up three times.");
});

test("the Flying switch loses no turn, and changes no result", async (context) => {
  const start = "WW.W..../BBB...../....B... w 0 0 0";
  const flights = ["g4-a1", "e3-d3", "a1-g4", "d3-e3"];
  const page = await openWith(context, desktop, {
    players: friends,
    board: { start, history: [...flights, ...flights.slice(0, 3)] },
  });
  await flip(page);
  await reload(page);
  assert.equal(await listedTurns(page), 7);
  await tap(page, "d3", "e3");
  assert.match(await status(page), /^A draw/);
  for (const word of ["on", "off"]) {
    await flip(page);
    assert.match(await status(page), new RegExp(`^A draw .* Flying is ${word} for the next game`));
    assert.equal(await listedTurns(page), 8);
  }
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await tap(page, "a1");
  assert.deepEqual(await marked(page, "target"), ["a4", "d1"]);

  const won = { start: "WW.B..../.B.B..../...W.... w 0 0 0", history: ["e4-g7xg4"] };
  await reloadWith(page, { players: friends, board: won });
  await flip(page);
  assert.match(await status(page), /^Blue wins!/);
  assert.equal(await listedTurns(page), 1);

  // Blue's three stones are blocked unless they fly.
  const blocked = "WWWB...B/.B....../........ w 0 0 0";
  await reloadWith(page, { players: friends, board: { start: blocked } });
  await flip(page);
  assert.equal(await status(page), "Blue's turn Flying must be on here, or no stone could move.");
  await reloadWith(page, { players: friends, board: { start: blocked, flying: false } });
  await flip(page);
  await reload(page);
  assert.match(await status(page), /^White wins!/);
  await button(page, "Rematch").click();
  await page.getByRole("switch", { name: "Flying", checked: true }).waitFor();
});

test("fits small phones, and shows that the rules go on", async (context) => {
  const page = await open(context, phone);
  await newGame(page, "A friend");
  for (const size of ["640x360", "360x560", "320x500", "360x640"]) {
    const [width, height] = size.split("x").map(Number);
    await page.setViewportSize({ width, height });
    const needed = await page.locator("html").evaluate((html) => `${html.scrollWidth}x${html.scrollHeight}`);
    assert.equal(needed, size);
    const [name, count] = await page
      .locator("#hand-blue p > *")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    assert.ok(count.left >= name.right + 4 || count.top >= name.bottom - 1, size);
  }
  await button(page, "Rules").click();
  await button(page, "More").click();
  await page.locator("#rules").evaluate((dialog) => dialog.scrollBy(0, dialog.scrollTop > 0 ? 1000 : 0));
  await button(page, "More").waitFor({ state: "hidden" });
});

test("arrows walk the board, and axe finds no fault", async (context) => {
  const page = await open(context, desktop);
  const visited = [];
  for (const key of ["Tab", "Tab", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowLeft"]) {
    await page.keyboard.press(key);
    visited.push(await page.evaluate(() => document.activeElement.dataset.point));
  }
  assert.deepEqual(visited.slice(1), ["d6", "f6", "f4", "e4", "c4"]);
  await expectAccessible(page);
  for (const name of ["Rules", "New game"]) {
    await button(page, name).click();
    await page.getByRole("dialog").waitFor();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }
});

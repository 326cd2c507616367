// No tap, key or hint does what the player did not mean.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  desktop,
  flip,
  friends,
  hint,
  history,
  marked,
  newGame,
  open,
  openWith,
  phone,
  quickly,
  reload,
  serve,
  status,
  tap,
  type,
} from "./page-support.js";

const beforeMill = ["a7", "b6", "d7", "d6"];
/** Blue's one mill is by g4-g7. */
const sliding = "WW.W..../BBB...../W...B... w 0 0 0";
const names = (page) => page.locator(".player b").allTextContents();

/** The second lands a little to one side. */
async function doubleTap(page, target) {
  const { x, y, width, height } = await target.boundingBox();
  await quickly(page, async () => {
    for (const offset of [0, 6]) await page.touchscreen.tap(x + width / 2 + offset, y + height / 2 - offset);
  });
}

test("a double tap on a button is one tap", async (context) => {
  const page = await open(context, phone);
  await doubleTap(page, button(page, "New game"));
  await page.getByRole("radio", { name: "A friend" }).check();
  await doubleTap(page, button(page, "Start"));
  assert.deepEqual([await names(page), await history(page)], [["Player 1", "Player 2"], []]);
  await doubleTap(page, button(page, "Rematch"));
  assert.deepEqual(await names(page), ["Player 2", "Player 1"]);

  await tap(page, "a7", "g7", "a1");
  await doubleTap(page, button(page, "Undo"));
  await doubleTap(page, page.getByRole("switch"));
  assert.ok(await page.getByRole("switch", { checked: false }).isVisible());
  for (const [opener, closer] of [
    ["Rematch", button(page, "Keep playing")],
    ["New game", button(page, "Cancel")],
    ["Rules", button(page, "Close")],
    ["Rematch", page.locator("[data-point=d1]")], // the backdrop
  ]) {
    await doubleTap(page, button(page, opener));
    assert.ok(await page.getByRole("dialog").isVisible(), opener);
    await doubleTap(page, closer);
    assert.ok(await page.getByRole("dialog").isHidden(), opener);
    assert.deepEqual(await history(page), ["a7", "g7"], opener);
  }
  await button(page, "Rematch").tap();
  await doubleTap(page, button(page, "Start again"));
  assert.deepEqual([await names(page), await history(page)], [["Player 1", "Player 2"], []]);
});

test("a double tap on a point is one tap, and quick taps on two points are two", async (context) => {
  const point = (name) => page.locator(`[data-point=${name}]`);
  const page = await openWith(
    context,
    { ...phone, viewport: { width: 320, height: 500 } },
    { players: friends, board: { variant: "lasker", history: beforeMill } },
  );
  await doubleTap(page, point("g7"));
  assert.deepEqual(await marked(page, "takeable"), ["b6", "d6"]);
  await doubleTap(page, point("b6"));
  await doubleTap(page, point("d6"));
  assert.deepEqual(await marked(page, "lifted"), ["d6"]);
  await quickly(page, () => tap(page, "d5", "c5"));
  assert.deepEqual(await history(page), [...beforeMill, "g7xb6", "d6-d5", "c5"]);
});

test("Enter twice, or held, is Enter once, and the dialog's own controls keep up", async (context) => {
  const page = await openWith(context, desktop, { players: friends, board: { history: beforeMill } });
  await quickly(page, () => page.keyboard.type("g7\n\n"));
  await page.keyboard.type("b6");
  for (let repeats = 0; repeats < 3; ++repeats) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.deepEqual(await history(page), [...beforeMill, "g7xb6"]);

  await button(page, "New game").click();
  await quickly(page, async () => {
    for (let presses = 0; presses < 2; ++presses) await page.keyboard.press("ArrowRight");
    await page.getByText("A full board is a draw", { exact: true }).click();
  });
  assert.ok(await page.getByRole("checkbox").isChecked());
});

test("a point can be typed on any keyboard, wherever the focus is", async (context) => {
  const page = await open(context, desktop);
  await newGame(page, "A friend");
  const devtools = await page.context().newCDPSession(page);
  for (const [point, ...keys] of [
    ["f4", "f KeyF", "Shift ShiftLeft", "4 Digit4"], // French
    ["a7", "a KeyQ", "è Digit7"], // French, without Shift
    ["d6", "в KeyD", "6 Digit6"], // Russian
    ["e3", "E KeyD", "3 Numpad3"], // Dvorak, with Caps Lock
    ["b4", "b KeyB", "ArrowLeft Numpad4"], // without Num Lock
    ["g1", "g KeyG", "7 Digit7", "Backspace Backspace", "1 Digit1"],
  ]) {
    await button(page, "Undo").focus();
    for (const [key, code] of keys.map((both) => both.split(" "))) {
      await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code });
    }
    await page.keyboard.press("Enter");
    assert.equal((await history(page)).at(-1), point);
  }
  await reload(page);
  await type(page, "c5");
  await button(page, "Undo").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual((await history(page)).slice(6), ["c5", "d5"]);

  for (const text of ["d4\n", "d\n", "h1 ", "a7-d7\n", "d7xd6\n", "d77\n"]) {
    await button(page, "Undo").focus();
    await page.keyboard.type(text);
    assert.equal(await status(page), "Blue's turn Type one point, such as d6, and then Enter.");
    assert.equal((await history(page)).length, 8, text);
  }
});

test("a hint only points, however late it comes", async (context) => {
  let send;
  const asked = new Promise((resolve) => (send = resolve));
  const server = await serve(context, { "nine.bin": (response, bytes) => send(() => response.end(bytes)) });
  // Only f4-g4 wins at once. The stone on g7 can go there too.
  const page = await openWith(
    context,
    desktop,
    { players: friends, board: { start: "..W.W.../B..W.B../W.B..... w 0 0 0" } },
    server.page,
  );
  await button(page, "Hint").click();
  await tap(page, "g7");
  (await asked)();
  await page.getByText(/^Hint: move f4 to g4/).waitFor();
  assert.deepEqual([await marked(page, "lifted"), await marked(page, "hint")], [["g7"], ["f4"]]);
  await tap(page, "g4");
  assert.deepEqual(await history(page), ["g7-g4"]);

  await button(page, "Undo").click();
  await hint(page);
  assert.deepEqual([await marked(page, "lifted"), await marked(page, "hint")], [[], ["f4", "g4"]]);
  await tap(page, "f4", "f4", "f4", "g4");
  await tap(page, ...(await marked(page, "hint")));
  assert.match(await status(page), /^Blue wins/);
});

test("a hint that no longer fits is dropped, and Flying keeps a mill", async (context) => {
  const page = await openWith(context, desktop, { players: friends, board: { start: sliding } });
  // In one step of the page, so that the hint surely comes later.
  await page.evaluate(() =>
    ["#hint", "[data-point=g4]", "[data-point=g7]"].forEach((id) => document.querySelector(id).click()),
  );
  assert.equal(await status(page), "A mill! Take one of White's wobbling stones.");
  await flip(page);
  await hint(page);
  assert.equal(await status(page), "A mill! Hint: take e3.");
  await page.keyboard.press("Escape");
  assert.equal(await status(page), "Blue's turn Lift a stone to slide it.");
});

// What may differ in Firefox: loading, storage, keys and clicks.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  firefox,
  fromFolder,
  hint,
  history,
  newGame,
  open,
  playOut,
  quickly,
  reload,
  status,
  tap,
  type,
} from "./page-support.js";

test("Firefox: a whole game by keyboard, served", async (context) => {
  const page = await open(context, firefox);
  await newGame(page, "Easy");
  await hint(page);
  await playOut(page, type, { white: "max" });
  assert.match(await status(page), /^You win!/);
});

test("Firefox: from a folder, with a double click, a reload and a slip of the finger", async (context) => {
  const page = await open(context, firefox, fromFolder);
  await newGame(page, "Twelve", "A friend");
  await tap(page, "a7", "d1", "b6", "g1");
  await quickly(page, () => page.locator("[data-point=c5]").dblclick());
  await reload(page);
  await button(page, "Undo").focus();
  await page.keyboard.type("d4 ");
  assert.equal(await status(page), "A mill! Type one point, such as d6, and then Enter.");
  await hint(page);
  await type(page, "d1");
  assert.deepEqual(await history(page), ["a7", "d1", "b6", "g1", "c5xd1"]);
});

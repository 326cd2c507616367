// A browser, and what a person does with the page.
import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { Board, Engine } from "merel";
import playwright from "playwright-core";

import { findProgram, launchChromium } from "./chromium.js";
import { startServer } from "./server.js";

const engine = await Engine.start({ Seed: 3, TablePath: "" });

/** Over WebDriver BiDi, since Playwright's own protocol needs a patched Firefox. */
const launchFirefox = () =>
  playwright.firefox.launch({ channel: "moz-firefox", executablePath: findProgram("firefox-esr", "firefox") });

export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const desktop = { viewport: { width: 1280, height: 800 } };
export const firefox = { ...desktop, launch: launchFirefox };
export const friends = { opponent: "friend", ownColour: "blue" };
export const fromFolder = pathToFileURL("page/index.html").href;
const storageKey = "merel.game.1";

/** One for all the tests of a file. */
let browser;
after(() => browser?.close());

/** In the page: the same games every time, and nothing that depends on how fast this machine is. */
function controlTime() {
  Math.random = () => 0.5;

  // Pauses for the eye take no time, and longer waits end only when a test says so.
  const [set, clear, waiting] = [setTimeout, clearTimeout, new Map()];
  globalThis.setTimeout = (work, milliseconds) => {
    const timer = set(milliseconds > 1000 ? () => undefined : work);
    if (milliseconds > 1000) waiting.set(timer, work);
    return timer;
  };
  globalThis.clearTimeout = (timer) => waiting.delete(timer) || clear(timer);
  globalThis.letTimePass = () => [...waiting].forEach(([timer, work]) => waiting.delete(timer) && work());

  // Presses are a second apart, or as a test says.
  let now = 0;
  const stamp = (press) => {
    Object.defineProperty(press, "timeStamp", { value: now });
    now += globalThis.pressGap ?? 1000;
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, stamp, { capture: true });
  globalThis.setPressGap = (gap) => ([globalThis.pressGap, now] = [gap, now + 1000]);
}

export const letTimePass = (page) => page.evaluate(() => globalThis.letTimePass());

export async function quickly(page, press) {
  await page.evaluate(() => globalThis.setPressGap(200));
  await press();
  await page.evaluate(() => globalThis.setPressGap(1000));
}

export async function serve(context, faults) {
  const server = await startServer(faults);
  context.after(() => server.close());
  return { ...server, page: `${server.origin}/page/index.html` };
}

/** Without waiting for the engine. */
export async function visit(context, { launch = launchChromium, ...device }, url) {
  browser ??= await launch();
  const tabs = await browser.newContext({ reducedMotion: "reduce", ...device });
  tabs.setDefaultTimeout(120_000);
  await tabs.addInitScript(controlTime);
  const page = await tabs.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await tabs.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url ?? (await serve(context)).page);
  return page;
}

export async function open(context, device, url) {
  const page = await visit(context, device, url);
  await settled(page);
  return page;
}

export async function openWith(context, device, saved, url) {
  url ??= (await serve(context)).page;
  const localStorage = [{ name: storageKey, value: JSON.stringify(saved) }];
  return open(context, { ...device, storageState: { origins: [{ origin: new URL(url).origin, localStorage }] } }, url);
}

export const settled = (page) => page.locator("body[data-state=playing], body[data-state=over]").waitFor();
export const button = (page, name) => page.getByRole("button", { name });
export const status = async (page) => (await page.locator("#headline, #detail").allTextContents()).join(" ");
export const listedTurns = (page) => page.locator("#turns li").count();
export const flip = (page) => page.getByRole("switch", { name: "Flying" }).click();
export const marked = (page, mark) =>
  page.locator(`.point.${mark}`).evaluateAll((all) => all.map((one) => one.dataset.point).sort());
export const storedText = (page) => page.evaluate((key) => localStorage[key], storageKey);
export const savedBoard = async (page) => new Board(JSON.parse(await storedText(page)).board);
export const history = async (page) => (await savedBoard(page)).history();

export async function tap(page, ...points) {
  for (const point of points) await page.locator(`[data-point=${point}]`).click();
}

export async function type(page, ...points) {
  for (const point of points) await page.keyboard.type(`${point}\n`);
}

export async function hint(page) {
  await button(page, "Hint").click();
  await page.getByText(/^Hint: /).waitFor();
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

export async function reloadWith(page, saved) {
  await page.evaluate(([key, text]) => (localStorage[key] = text), [storageKey, JSON.stringify(saved)]);
  await reload(page);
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
    assert.equal((await history(page))[board.history().length], move);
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

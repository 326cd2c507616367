// The npm package in Chromium, with no bundler.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { startBrowser } from "./chromium.js";
import { example, nativeProgram, run } from "./support.js";

const browser = await startBrowser();
after(() => browser.close());

async function open(html) {
  writeFileSync("package.html", `<!doctype html>${html}`);
  const page = await browser.newPage();
  await page.goto(`${browser.origin}/package.html`);
  return page;
}

test("the manual's page runs", async () => {
  const page = await open(example("html"));
  await page.getByText(/^bestmove [a-g][1-7]/).waitFor();
});

test("stop, ponderhit and isready work without shared memory, and the nodes are the native ones", async () => {
  const page = await open("");
  const seen = await page.evaluate(async () => {
    const { Board, Engine } = await import("/node_modules/merel/dist/browser.js");
    const engine = await Engine.start();
    const { nodes } = (await engine.search(new Board(), { depth: 12 })).lines[0];
    const order = [];
    engine.onLine((line) => line.startsWith("info") || order.push(line.split(" ")[0]));
    for (const [go, end] of [
      ["go infinite", "stop"],
      ["go ponder movetime 1", "ponderhit"],
    ]) {
      await engine.newGame();
      let reply;
      // Long after the first polls, which must not end it.
      await new Promise((deep) => (reply = engine.command(go, (line) => line.startsWith("info depth 16") && deep())));
      engine.send(`isready\n${end}`);
      await reply;
    }
    await engine.quit();
    return { shared: typeof SharedArrayBuffer, nodes, order: order.join(" ") };
  });
  const native = run(nativeProgram, [], "setoption TablePath <empty>\ngo depth 12\n");
  const nodes = Number(native.match(/^info depth 12 .* nodes (\d+)/m)[1]);
  assert.deepEqual(seen, { shared: "undefined", nodes, order: "readyok bestmove readyok bestmove" });
});

test("fetches a game's network for its first search, and no other", async () => {
  const page = await open("");
  const fetched = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/networks.*/) ?? [])));
  await page.route("**/lasker.bin", (route) => route.fulfill({ status: 404 }));
  const [depth, refusal] = await page.evaluate(async () => {
    const { Board, Engine } = await import("/node_modules/merel/dist/browser.js");
    const engine = await Engine.start();
    const search = (variant) => engine.search(new Board({ variant }), { depth: 4 });
    await search("twelve");
    return [(await search("twelve")).lines[0].depth, await search("lasker").catch(String)];
  });
  assert.deepEqual(fetched, ["twelve", "endings-twelve", "lasker", "endings-nine"].map((name) => `networks/${name}.bin`));
  assert.equal(depth, 4);
  assert.match(refusal, /^MerelError: cannot load the network of Lasker Morris: cannot fetch .*lasker.bin: status 404/);
});

test("where stop cannot work, only a search with a limit is accepted, and quit() ends it", async () => {
  const page = await open(`<meta http-equiv="Content-Security-Policy" content="connect-src 'self'">`);
  const [depth, refusal, ended] = await page.evaluate(async () => {
    const { Board, Engine } = await import("/node_modules/merel/dist/browser.js");
    const engine = await Engine.start();
    const { lines } = await engine.search(new Board(), { depth: 16 });
    const refused = await engine.search(new Board(), { infinite: true }).catch(String);
    const ended = await engine.search(new Board(), { depth: 100 }, () => engine.quit()).catch(String);
    return [lines[0].depth, refused, ended];
  });
  assert.equal(depth, 16);
  assert.match(refusal, /^MerelError: stop cannot reach a search.*connect-src/);
  assert.match(ended, /has quit/);
});

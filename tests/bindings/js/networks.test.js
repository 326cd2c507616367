// When the engine loads a network, and what it does without one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

import { Board, Engine, init } from "merel";

const packaged = (variant) => readFileSync(createRequire(import.meta.url).resolve(`merel/networks/${variant}.bin`));

async function startWith(networks) {
  await init(undefined, networks);
  return Engine.start();
}

/** The endings are the package's own. */
const startWithNetworks = (source) => startWith((name) => (name.startsWith("endings") ? undefined : source(name)));

test("asks for each file once, when it first needs it", async () => {
  const asked = [];
  const engine = await startWith((variant) => {
    asked.push(variant);
    return packaged(variant);
  });
  await engine.configure({ Hash: 1 });
  assert.deepEqual(asked, []);
  await engine.probe(new Board("WW.B..../.B.B..../...W.... w 0 0 0"));
  assert.deepEqual(asked.splice(0), ["endings-nine"]);
  const board = new Board({ variant: "twelve" });
  await Promise.all([engine.search(board, { depth: 2 }), engine.search(board, { depth: 3 })]);
  assert.deepEqual(asked.splice(0), ["twelve", "endings-twelve"]);
  assert.deepEqual(board.dataFiles(), ["twelve", "endings-twelve"]);
  engine.send("setoption UCI_Variant lasker");
  assert.match((await engine.command("eval"))[0], /^eval -?\d+ /);
  await engine.search(board, { depth: 2 });
  assert.deepEqual(asked, ["lasker"]);
  await engine.search(new Board({ variant: "lasker", flying: false }), { depth: 2 });
  assert.deepEqual(asked, ["lasker", "endings-nine-nofly"]);
});

test("never plays without the network, and tries again", async () => {
  let source;
  const engine = await startWithNetworks(() => source());
  const whole = packaged("nine");
  for (const [faulty, cause] of [
    [() => Promise.reject(new Error("the line\nis down")), "the line is down"],
    [() => whole.subarray(1), "the file is damaged"],
    [() => new ArrayBuffer(whole.length), "the file is damaged"],
    [() => Buffer.from("<html>"), "the file is a web page"],
  ]) {
    source = faulty;
    const refusal = {
      name: "MerelError",
      message: new RegExp(`^cannot load the network of Nine Men's Morris: ${cause}`),
    };
    await assert.rejects(engine.search(new Board(), { infinite: true }), refusal);
    await assert.rejects(engine.command("eval"), refusal);
  }
  const reply = [];
  await assert.rejects(engine.command("go depth 1", (line) => reply.push(line)));
  assert.deepEqual(reply.slice(1), ["bestmove none"]);

  source = () => whole;
  assert.ok((await engine.search(new Board(), { depth: 2 })).move);
  await assert.rejects(init(undefined, "networks/"), /networks must be a function/);
});

test("the levels and the lower skills need none, nor does a game that is over", async () => {
  const engine = await startWith(() => assert.fail("no network is needed"));
  for (const options of [{ Level: "easy" }, { Level: "hard" }, { Level: "max", "Skill Level": 13 }]) {
    await engine.configure(options);
    assert.ok((await engine.search(new Board({ variant: "lasker" }))).move);
  }
  await engine.configure({ "Skill Level": 14 });
  assert.equal((await engine.search(new Board({ noMillLimit: 1, history: ["d6"] }))).move, null);
  assert.equal((await engine.command("go perft 1")).at(-1), "Nodes searched: 23");
  await assert.rejects(engine.search(new Board()), /no network is needed/);
});

test("a search that waits for a stalled download can be stopped, and the next one asks again", async () => {
  let asked = 0;
  const engine = await startWithNetworks((variant) => (++asked > 1 ? packaged(variant) : new Promise(() => engine.stop())));
  const stopped = await engine.search(new Board(), { movetime: 60000, searchmoves: ["a1", "g7"] });
  assert.match(stopped.move, /^(a1|g7)$/);
  assert.equal((await engine.search(new Board(), { depth: 8 })).lines[0].depth, 8);
  assert.equal(asked, 2);
});

test("a download that ends after its search serves the next", async () => {
  const arrivals = [];
  const engine = await startWithNetworks(() => {
    if (arrivals.length === 0) engine.stop();
    else arrivals[0](packaged("nine"));
    return new Promise((arrive) => arrivals.push(arrive));
  });
  await engine.search(new Board());
  assert.equal((await engine.search(new Board(), { depth: 8 })).lines[0].depth, 8);
});

test("isready and the protocol's stop are heard during a download, and quit() does not wait for it", async () => {
  const engine = await startWithNetworks(() => new Promise(() => engine.command("isready").then(() => engine.send("stop"))));
  assert.match((await engine.command("go infinite")).at(-1), /^bestmove \w\d/);

  const quit = await startWithNetworks(() => new Promise(() => void quit.quit()));
  await assert.rejects(quit.search(new Board()), /has quit/);
});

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

test("asks for a game's network once, when it first evaluates in that game", async () => {
  const asked = [];
  const engine = await startWith((variant) => {
    asked.push(variant);
    return packaged(variant);
  });
  await engine.configure({ Hash: 1 });
  await engine.probe(new Board());
  assert.deepEqual(asked, []);
  const board = new Board({ variant: "twelve" });
  await Promise.all([engine.search(board, { depth: 2 }), engine.search(board, { depth: 3 })]);
  assert.deepEqual(asked, ["twelve"]);
  engine.send("setoption UCI_Variant lasker");
  assert.match((await engine.command("eval"))[0], /^eval -?\d+ /);
  await engine.search(board, { depth: 2 });
  assert.deepEqual(asked, ["twelve", "lasker"]);
});

test("never plays without the network, and tries again", async () => {
  let source;
  const engine = await startWith(() => source());
  const whole = packaged("nine");
  for (const [faulty, cause] of [
    [() => Promise.reject(new Error("the line\nis down")), "the line is down"],
    [() => whole.subarray(1), "the file is damaged"],
    [() => new ArrayBuffer(whole.length), "the file is damaged"],
    [() => undefined, "the file is damaged"],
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

test("stop() holds while the network is on its way, and quit() does not wait for it", async () => {
  const stopped = await startWith((variant) => {
    stopped.stop();
    return packaged(variant);
  });
  assert.ok((await stopped.search(new Board(), { infinite: true })).move);

  const quit = await startWith(() => new Promise(() => void quit.quit()));
  await assert.rejects(quit.search(new Board()), /has quit/);
});

// Many games at once: on one engine, and in the module's few places for boards.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Board, Engine } from "merel";

import { nativeProgram, run } from "./support.js";

const engine = await Engine.start({ TablePath: "" });
const middle = () => new Board({ history: ["d6", "f4", "d2", "b4"] });

test("each search has its own level and lines, and leaves the engine's alone", async () => {
  const search = (options) => engine.search(middle(), { depth: 8 }, options);
  const [easy, several, plain] = await Promise.all([search({ Level: "easy", Seed: 3 }), search({ MultiPV: 3 }), search()]);
  const alone = await (await Engine.start({ Level: "easy", Seed: 3 })).search(middle(), { depth: 8 });
  assert.deepEqual([easy.move, easy.lines[0].depth], [alone.move, alone.lines[0].depth]);
  assert.ok(easy.lines[0].depth < 8);
  assert.deepEqual(several.lines.map(({ depth }) => depth), [8, 8, 8]);
  assert.deepEqual(plain.lines.map(({ depth }) => depth), [8]);

  await assert.rejects(search({ MultiPV: 2, Level: "best" }), { name: "MerelError", message: /Level must be/ });
  await assert.rejects(search({ Hash: 1 }), /there is no option Hash/);
  await assert.rejects(search({ signal: new AbortController() }), /signal must be an AbortSignal/);
  assert.equal((await search()).lines.length, 1);
});

test("each search has its board's rules, whatever was sent in between", async () => {
  const board = new Board({ variant: "twelve", history: ["a7", "d6", "b6", "d2"] });
  const best = async () => (await engine.search(board, { depth: 1, searchmoves: ["c5xd6"] })).move;
  assert.equal(await best(), "c5xd6");
  engine.send("setoption UCI_Variant nine");
  assert.equal(await best(), "c5xd6");
  assert.equal((await engine.probe(new Board())).result, "draw");
  assert.equal(await best(), "c5xd6");
});

test("a signal ends its own search, begun or waiting, and no other", async () => {
  const [running, waiting] = [new AbortController(), new AbortController()];
  const reason = new Error("the player has left");
  const abortBoth = () => [waiting.abort(reason), running.abort()];
  const [first, second, third] = await Promise.allSettled([
    engine.search(middle(), { depth: 100 }, { signal: running.signal, onInfo: abortBoth }),
    engine.review(middle(), { depth: 100 }, { signal: waiting.signal }),
    engine.search(middle(), { depth: 10 }),
  ]);
  assert.deepEqual([first.reason.name, second.reason, third.value.lines[0].depth], ["AbortError", reason, 10]);
  await assert.rejects(engine.hint(middle(), {}, { signal: waiting.signal }), reason);
  await assert.rejects(engine.search(middle(), { infinite: true }, { signal: AbortSignal.timeout(1) }), { name: "TimeoutError" });
  assert.equal((await engine.puzzle({ seed: 1, signal: new AbortController().signal })).exact, true);
});

test("hundreds of boards that are played in turn are each as if alone", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const boards = ["nine", "lasker", "twelve", "morabaraba"].map((variant) => new Board({ variant }));
  const histories = boards.map(() => []);
  for (let step = 0; step < 30_000; ++step) {
    const at = below(boards.length);
    const [board, history, turns] = [boards[at], histories[at], boards[at].legalMoves()];
    if (below(20) === 0 && boards.length < 300) {
      // Some libraries clone member by member.
      const clone = () => Object.assign(Object.create(Board.prototype), board);
      boards.push(below(2) === 0 ? board.copy() : clone());
      histories.push([...history]);
    } else if (turns.length === 0 || below(5) === 0) {
      assert.equal(board.pop(), history.pop());
    } else {
      history.push(turns[below(turns.length)]);
      board.push(history.at(-1));
    }
  }
  boards.forEach((board, at) => {
    const state = new Board({ ...board.rules, history: histories[at] }).state();
    assert.deepEqual(board.state(), state);
    assert.deepEqual([board.fen(), board.turn(), board.outcome()?.reason ?? null], [state.position, state.turn, state.reason]);
    assert.deepEqual(board.legalMoves(), state.moves.map(({ move }) => move).sort());
  });
});

test("what a board returns cannot corrupt it", () => {
  const board = middle();
  const before = JSON.stringify([board.state(), board]);
  const state = board.state();
  for (const list of [state.moves, state.stones.white, state.history, board.history(), board.legalMoves()]) list.length = 0;
  state.turn = "black";
  assert.throws(() => (board.rules.flying = false), TypeError);
  // As a store's snapshot is.
  const frozen = Object.freeze(Object.assign(Object.create(Board.prototype), board));
  assert.throws(() => frozen.pop(), TypeError);
  assert.throws(() => frozen.push("a7"), TypeError);
  assert.equal(frozen.fen(), board.fen());
  assert.equal(JSON.stringify([board.state(), board]), before);
});

test("a probe is the same whether the engine is idle or busy, and lets timers run", async () => {
  const folder = join(process.env.MEREL_CHECKOUT, "tests/data/release-1.0/tables");
  const sample = run(nativeProgram, ["probe", "-q", "--sample", "300", "--from", "3v3", "--from", "4v3"]);
  const boards = [...sample.matchAll(/^(\S+ [wb][ \d]+),/gm)].map(([, fen]) => new Board(fen));
  assert.equal(boards.length, 300);
  for (const TablePath of ["", folder]) {
    const [, ...busy] = await Promise.all([engine.configure({ TablePath }), ...boards.map((board) => engine.probe(board))]);
    const lines = [];
    const stopListening = engine.onLine((line) => lines.push(line));
    for (const [at, board] of boards.entries()) assert.deepEqual(await engine.probe(board), busy[at]);
    stopListening();
    assert.deepEqual(lines, []);
  }
  let hasRung = false;
  setTimeout(() => (hasRung = true));
  while (!hasRung) await engine.probe(boards[0]);
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { Board, init, MerelError } from "merel";

assert.throws(() => new Board(), /await init\(\)/);
await assert.rejects(init(new Uint8Array(8)), { name: "MerelError" });
await init();

const threeAgainstFour = "WW.B..../.B.B..B./...W.... w 0 0 0";

function perft(board, depth) {
  if (depth === 1) return board.legalMoves().length;
  return board.legalMoves().reduce((sum, move) => sum + perft(board.copy().push(move), depth - 1), 0);
}

test("counts the turns from the start", () => {
  assert.equal(perft(new Board(), 3), 24 * 23 * 22);
});

test("plays and takes back turns, however they are spelt", () => {
  const board = new Board({ history: ["a7", "B6", "d7", "d6"] }).push("G7 xb6");
  assert.equal(board.fen(), "WWW...../.B....../........ b 6 7 0");
  assert.deepEqual(board.history(), ["a7", "b6", "d7", "d6", "g7xb6"]);
  assert.deepEqual(board.state().mills, [["a7", "d7", "g7"]]);
  assert.deepEqual(board.state().last_move, { move: "g7xb6", from: null, to: "g7", capture: "b6" });
  assert.equal(board.pop(), "g7xb6");
  assert.equal(board.turn(), "white");
  assert.equal(new Board().pop(), undefined);
});

test("refuses bad input with its cause, and changes nothing", () => {
  const board = new Board().push("d6");
  const refused = (work, message) =>
    assert.throws(work, (error) => error instanceof MerelError && message.test(error.message));
  refused(() => board.push("d6"), /d6/);
  refused(() => board.push("a1 a4"), /more than one turn/);
  refused(() => board.push("a1\0a4"), /a1/);
  refused(() => board.push(""), /needs a turn/);
  refused(() => board.push("x".repeat(5e6)), /xxx/);
  refused(() => new Board("WWWWWWWW/WW....../........ w 0 0 0"), /nine|9/);
  refused(() => new Board({ history: ["d6", "d6"] }), /turn 2/);
  refused(() => new Board({ noMillLimit: -1 }), /NMoveRule/);
  refused(() => new Board({ fliing: false }), /no rule fliing/);
  refused(() => board.push(null), /a turn must be .* not null/);
  refused(() => board.push({}), /to must be a point/);
  refused(() => board.push({ to: "a1", takes: "d6" }), /no field takes/);
  refused(() => board.push({ move: "a1", to: "a4" }), /its points say a4/);
  refused(() => board.withRules(false), /rules must be an object/);
  for (const wrong of [5, null, true, ["d6"]]) refused(() => new Board(wrong), /must be a position or an object/);
  refused(() => new Board({ history: "d6 f4" }), /history must be an array, not "d6 f4"/);
  refused(() => new Board({ history: ["d6", null] }), /a turn must be/);
  refused(() => new Board({ start: 5 }), /start must be a string/);
  refused(() => new Board({ flying: "no" }), /flying must be true or false/);
  assert.deepEqual(board.history(), ["d6"]);
});

test("takes a turn as its points", () => {
  const board = new Board({ history: [{ to: "a1" }] }).push({ from: null, to: "d6" });
  assert.deepEqual(board.history(), ["a1", "d6"]);
  assert.deepEqual(new Board(threeAgainstFour).push({ from: "e4", to: "g7", capture: "g4" }).history(), ["e4-g7xg4"]);
});

test("knows how a game ends", () => {
  const won = new Board("WW.B..../.B.B..../...W.... w 0 0 0").push("e4-g7xg4");
  assert.deepEqual(won.outcome(), { winner: "white", reason: "two-stones" });
  assert.deepEqual(won.legalMoves(), []);
  const drawn = new Board({ noMillLimit: 2, history: ["a1", "a4"] });
  assert.deepEqual(drawn.outcome(), { winner: null, reason: "no-mill" });
  assert.throws(() => won.push("b2-d2"), /the game is over/);
  assert.equal(new Board().outcome(), null);
});

test("replays a game that ran past a draw, and does not hide the draw", () => {
  const start = "WW....../BBWWWB../........ w 0 0 49";
  const history = ["f4-g4", "b6-c5", "g4-g7xc5"];
  const pushed = new Board(start);
  for (const turn of history) {
    assert.deepEqual(pushed.push(turn).outcome(), { winner: null, reason: "no-mill" });
    assert.deepEqual(pushed.legalMoves(), []);
  }
  const { result, passed_draw } = pushed.state();
  assert.deepEqual([result, passed_draw], ["1/2-1/2", { reason: "no-mill", plies: 1 }]);
  assert.deepEqual(new Board({ start, history }).state(), pushed.state());
  assert.deepEqual(pushed.withRules({ noMillLimit: 0 }).outcome(), { winner: "white", reason: "two-stones" });
  while (pushed.pop());
  assert.equal(pushed.outcome(), null);

  const thereAndBack = ["a7-a4", "b6-b4", "a4-a7", "b4-b6"];
  const repeated = new Board({ start, noMillLimit: 0, history: [...thereAndBack, ...thereAndBack, "f4-g4"] });
  assert.deepEqual(repeated.outcome(), { winner: null, reason: "repetition" });
});

test("changes its rules, and survives JSON", () => {
  const flown = new Board(threeAgainstFour).push("a7-a1");
  const grounded = flown.withRules({ flying: false });
  assert.equal(grounded.fen(), flown.fen());
  assert.deepEqual(grounded.history(), []);
  assert.throws(() => new Board({ start: threeAgainstFour, flying: false }).push("a7-a1"), MerelError);
  assert.deepEqual(new Board(JSON.parse(JSON.stringify(flown))).state(), flown.state());
});

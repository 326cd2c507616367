// The other games and the house rules in the package.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Board, Engine, variants } from "merel";

import { doubleMill, fillingTurns, runningMill } from "./support.js";

const engine = await Engine.start({ TablePath: "" });

test("describes each game", () => {
  const { nine, lasker, twelve } = variants();
  assert.deepEqual(
    [nine, lasker, twelve].map(({ title, stones, lines }) => [title, stones, lines.length]),
    [
      ["Nine Men's Morris", 9, 16],
      ["Lasker Morris", 10, 16],
      ["Twelve Men's Morris", 12, 20],
    ],
  );
  const diagonals = twelve.lines.map(String).filter((line) => !nine.lines.map(String).includes(line));
  assert.deepEqual(diagonals.sort(), ["a1,b2,c3", "a7,b6,c5", "e3,f2,g1", "e5,f6,g7"]);
});

test("a Lasker player places or slides", () => {
  const board = new Board({ variant: "lasker", history: ["a7", "g1"] });
  assert.equal(board.legalMoves().length, 22 + 2);
  assert.deepEqual(board.push("a7-d7").state().hands, { white: 9, black: 9 });
  assert.deepEqual(new Board(JSON.parse(JSON.stringify(board))).state(), board.state());
  assert.equal(board.pop(), "a7-d7");
  assert.equal(board.state().variant, "lasker");
});

test("twelve men make mills on the diagonals, and may fill the board", () => {
  const milled = new Board({ variant: "twelve", history: ["a7", "d1", "b6", "g1", "c5xd1"] });
  assert.deepEqual(milled.state().mills, [["a7", "b6", "c5"]]);
  const full = new Board({ variant: "twelve", history: fillingTurns });
  assert.deepEqual(full.outcome(), { winner: "black", reason: "blocked" });
  assert.deepEqual(full.withRules({ fullBoard: "draw" }).outcome(), { winner: null, reason: "full-board" });
});

test("Morabaraba bars the way back, and is searched with the network of twelve men", async () => {
  const board = new Board({ variant: "morabaraba", start: runningMill, history: ["d6-d5xe3", "a1-a4"] });
  assert.equal(board.state().barred.white.move, "d5-d6");
  assert.throws(() => board.push("d5-d6xa4"), /straight back/);
  assert.deepEqual(new Board({ ...board.rules, start: board.fen() }).legalMoves(), board.legalMoves());
  assert.ok(board.legalMoves().includes((await engine.search(board, { depth: 4 })).move));
  assert.equal(variants().morabaraba.network, "twelve");
});

test("a board and a search keep to the house rules", async () => {
  const board = new Board({ start: doubleMill, doubleMill: "two", maxPlies: 1 });
  assert.equal((await engine.search(board, { depth: 4 })).lines[0].cp, 0);
  board.push({ to: "f6", capture: "e3", second_capture: "a1" });
  assert.deepEqual(board.outcome(), { winner: null, reason: "max-plies" });
  assert.deepEqual((await Board.fromRecord(board.pgn())).rules, board.rules);
});

test("another game starts anew, and its rules have their usual spelling", () => {
  const board = new Board({ history: ["d6"], flying: false }).withRules({
    variant: "Lasker Morris",
    fullBoard: "Draw",
  });
  assert.equal(board.fen(), "......../......../........ w 10 10 0");
  const { variant, fullBoard, flying } = board.rules;
  assert.deepEqual([variant, fullBoard, flying], ["lasker", "draw", false]);
});

test("refuses a game that it does not play, by name", async () => {
  for (const [work, message] of [
    [async () => new Board({ variant: "six men" }), /twelve or morabaraba.*six men/],
    [async () => new Board({ variant: "" }), /nine, lasker, twelve or morabaraba/],
    [async () => new Board({ variant: "twelve\ndraw" }), /one line/],
    [async () => new Board({ variant: 12 }), /variant must be a string/],
    [async () => new Board().withRules({ fullBoard: "win" }), /loss or draw.*win/],
    [async () => new Board("......../......../........ w 12 12 0"), /Twelve Men's Morris/],
    [() => engine.configure({ UCI_Variant: "twelve" }), /new Board\(\{ variant \}\)/],
    [() => engine.configure({ TwelveMensMorris: true }), /is a rule/],
    [() => engine.configure({ PiecesCount: 12 }), /is a rule/],
    [() => Engine.start({ FullBoard: "draw" }), /new Board\(\{ fullBoard \}\)/],
  ]) {
    await assert.rejects(work, { name: "MerelError", message });
  }
});

test("answers nothing after a refused rule, until a search brings the rules of its board", async () => {
  await assert.rejects(engine.command("setoption UCI_Variant dooz"), /dooz/);
  await engine.newGame();
  for (const line of ["go depth 1", "eval", "probe", "state"]) await assert.rejects(engine.command(line), /dooz/);
  assert.ok((await engine.search(new Board(), { depth: 1 })).move);
});

test("a search takes the game from its board", async () => {
  const search = (options, limit) => engine.search(new Board(options), { depth: 4, ...limit });
  const slide = await search({ variant: "lasker", history: ["a7", "g1"] }, { searchmoves: ["a7-d7"] });
  assert.equal(slide.move, "a7-d7");
  const diagonal = await search({ variant: "twelve", start: "W.B...../W..B.B../.W...... w 0 0 0", flying: false });
  assert.match(diagonal.move, /^d5-c5x/);

  const lastTurn = { variant: "twelve", history: fillingTurns.slice(0, -1) };
  assert.equal((await search(lastTurn)).lines[0].mate, 1);
  assert.equal((await search({ ...lastTurn, fullBoard: "draw" })).lines[0].cp, 0);
  assert.ok(new Board().legalMoves().includes((await search({})).move));
});

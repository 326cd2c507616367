// Records, reviews, hints, puzzles and values, against the native program.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { Board, Engine } from "merel";

import { example, nativeProgram, run } from "./support.js";

const engine = await Engine.start({ TablePath: "" });
const record = '[White "Zoë \\"Z\\" <b>"]\n[Result "1-0"]\n\n1. a7 {a corner} d6 2. g1 f4 3. a1 b4 4. d1xd6 d6 1-0\n';

function native(args, input) {
  const lines = run(nativeProgram, [...args, "--tables", "none"], input).split("\n");
  return lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
}

test("the manual's review runs", () => {
  writeFileSync("review.js", example("js", 1));
  assert.match(run(process.execPath, ["review.js"]), /^\d+\. \w\d: blunder; \w\d was better\. \w/m);
});

test("a board keeps its record, as far as that still holds", async () => {
  const board = await Board.fromRecord(record);
  assert.equal(board.tags().White, 'Zoë "Z" <b>');
  assert.match(new Board(JSON.parse(JSON.stringify(board))).pgn(), /1\. a7 \{a corner\} 1\.\.\. d6 .* 1-0\n\n$/);
  assert.match(board.copy().push("a4xd6").pgn({ Black: "Ann" }), /Zoë.*\[Black "Ann"\].*a corner.* a4xd6 \*/s);

  const lasker = new Board({ variant: "lasker", flying: false, history: ["d6", "f4", "d6-d5"] });
  const read = await Board.fromRecord(lasker.pgn());
  assert.deepEqual([read.rules, read.history()], [lasker.rules, lasker.history()]);
  assert.equal((await Board.fromRecord("1. d6 f4", { variant: "twelve" })).state().hands.white, 11);
  for (const [text, message] of [
    ["1. d6 d6", /d6/],
    [record + record, /second entry/],
    ["", /no game/],
    [5, /must be a string/],
  ]) {
    await assert.rejects(Board.fromRecord(text), { name: "MerelError", message });
  }
});

test("a review has the rows of merel analyse, streams them, and can be stopped", async () => {
  const board = await Board.fromRecord(record);
  const expected = native(["analyse", "--format", "jsonl", "--nodes", "20000"], record);
  const heard = [];
  const rows = await engine.review(board, { nodes: 20000 }, (row) => heard.push(row));
  assert.deepEqual(heard, rows);
  assert.deepEqual(
    rows.map((row) => ({ ...row, file: "<stdin>" })),
    expected,
  );
  assert.deepEqual(await engine.review(board, { nodes: 20000, last: true }), rows.slice(-1));

  const begun = await engine.review(board, { nodes: 300000 }, () => engine.stop());
  assert.ok(begun.length > 0 && begun.length < rows.length);
});

test("values are those of merel probe", async () => {
  for (const board of [new Board({ history: ["d6"] }), new Board("WW.B..../.B.B..../...W.... w 0 0 0")]) {
    const [row] = native(["probe", "--moves", "--format", "jsonl", "--position", board.fen()]);
    const { result, plies_to_mill, plies_to_end } = row;
    assert.deepEqual(await engine.probeMoves(board), row.moves);
    const value = { result, exact: true, plies_to_mill, plies_to_end, plies: plies_to_mill };
    assert.deepEqual(await engine.probe(board), result && value);
  }
});

test("hints and puzzles are the native program's", async () => {
  const script = "position startpos moves a7 b6 d7 d6\nhint nodes 20000\npuzzle difficulty easy seed 5\n";
  const board = new Board({ history: ["a7", "b6", "d7", "d6"] });
  const answers = [await engine.hint(board, { nodes: 20000 }), await engine.puzzle({ difficulty: "easy", seed: 5 })];
  assert.deepEqual(answers, native([], script));
  assert.match((await engine.hint(board, { nodes: 20000, searchmoves: ["g7xb6", "g7xd6"] })).move, /^g7x/);
});

// `npx merel`, against the native program.
import assert from "node:assert/strict";
import { cpSync, readdirSync, truncateSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";

import { Board, Engine } from "merel";

import { fillingTurns, nativeProgram, run, wasmProgram } from "./support.js";

// In GBGP the clock also decides which reports come before the last.
const withoutTimes = (text) => text.replace(/ (nps|time) \d+/g, "").replace(/^info .* score eval .*\n(?=info )/gm, "");

function answersAlike(script, args = [], env = { XDG_DATA_HOME: resolve("nothing") }) {
  const reply = run(wasmProgram, args, script, env);
  assert.equal(withoutTimes(reply), withoutTimes(run(nativeProgram, args, script, env)));
  return reply;
}

test("npx finds it", () => {
  assert.match(run("npx", ["--no-install", "merel"], "uci\n"), /^id name Merel .*uciok\n$/s);
  assert.equal(run(wasmProgram, ["--version"]), run(nativeProgram, ["--version"]));
});

test("a script's searches finish, with or without quit", () => {
  for (const end of ["", "\nquit", "\nquit\nfen\n"]) {
    const script = `\uFEFFposition startpos moves d6 f4\r\ngo depth 12\r\nmoves\nd\neval\ngo perft 2\ngo nodes 20000${end}`;
    assert.equal(answersAlike(script).match(/^bestmove/gm).length, 2);
  }
});

test("a long script loses nothing", () => {
  const script = `${`# ${"-".repeat(500)}\ngo depth 2\n`.repeat(500)}quit\n`;
  assert.equal(answersAlike(script).match(/^bestmove/gm).length, 500);
});

test("the end of input stops an endless search", () => {
  assert.match(run(wasmProgram, [], "go infinite\n"), /^bestmove \w\d/m);
});

test("seeded levels, endings and dialects play alike", () => {
  const positions = [
    "startpos moves d6 f4 b4",
    "fen W..B.W../.BWB.W.B/B.W.BW.. b 0 0 4",
    "fen W.B..W../.B...W../B..B...W w 0 0 0",
  ];
  const searches = ["easy", "medium", "hard", "max"].flatMap((level) =>
    positions.map((position) => `setoption Level ${level}\nposition ${position}\ngo depth 8\nprobe\n`),
  );
  assert.doesNotMatch(answersAlike(searches.join(""), ["--option", "Seed=7"]), /error/);
  assert.match(answersAlike("position startpos\ngo depth 5\nquery p1turn\n", ["--dialect", "ugi"]), /response true/);
});

test("each game is played alike, however it is chosen", () => {
  const play = "position startpos moves d6 f4 b6 a1\neval\ngo depth 7\nstate\n";
  for (const [variant, args, choice] of [
    ["lasker", ["--variant", "lasker"], ""],
    ["twelve", ["--option", "UCI_Variant=twelve"], ""],
    ["twelve", ["--dialect", "gbgp"], "setoption name TwelveMensMorris value true\n"],
    ["lasker", ["--dialect", "sanmill"], "setoption PiecesCount 10\nsetoption MayMoveInPlacingPhase true\n"],
  ]) {
    assert.match(answersAlike(choice + play, args), new RegExp(`^eval -?\\d+ .*"variant":"${variant}"`, "ms"));
  }
  const inTurn = ["twelve", "nine", "lasker", "twelve"].map((name) => `setoption UCI_Variant ${name}\n${play}`);
  assert.doesNotMatch(answersAlike(inTurn.join("")), /error/);

  const filled = `position startpos moves ${fillingTurns.join(" ")}\nstatus\n`;
  assert.match(answersAlike(filled, ["--variant", "twelve", "--full-board", "draw"]), /1\/2-1\/2 full-board/);
  for (const flag of ["--variant", "--full-board"]) {
    assert.throws(() => run(wasmProgram, [flag, "chess"]), { status: 2, stderr: /^merel: .*chess/ });
  }
});

test("bad input is refused alike", () => {
  const script = `position startpos moves d6 d6\ngo depth 1\nnonsense é\nposition ${"d6 ".repeat(1e6)}\nstatus\n`;
  assert.equal(answersAlike(script).match(/^info string error/gm).length, 4);
  for (const args of [["--dialect", "xboard"], ["--option", "Level=grand"], ["--tables", "nope"], ["play"]]) {
    assert.throws(() => run(wasmProgram, args), { status: 2, stderr: /^merel: / });
  }
});

test("nothing is answered after a refused rule, and a rule's flag is its default", () => {
  const questions = "position startpos\ngo depth 1\nprobe\neval\nstate\nquery result\n";
  const script = `setoption Flying maybe\nucinewgame\n${questions}setoption Flying off\n${questions}`;
  assert.match(answersAlike(script), /bestmove none.*bestmove \w\d/s);
  assert.match(answersAlike("state\n", ["--no-mill-limit", "7"]), /"plies_to_draw":7,/);
});

test("finds the tables where merel solve writes them on macOS and on Windows", () => {
  run(nativeProgram, ["solve", "--max-stones", "6", "--out", "solved"]);
  for (const [platform, data, variable, home] of [
    ["darwin", "mac/Library/Application Support", "HOME", "mac"],
    ["win32", "local", "LOCALAPPDATA", "local"],
    ["win32", "shared", "ProgramData", "shared"],
  ]) {
    cpSync("solved", `${data}/merel/tables`, { recursive: true });
    const script = `Object.defineProperty(process, "platform", { value: "${platform}" });
      const { Board, Engine } = await import("merel");
      const engine = await Engine.start();
      console.log((await engine.probe(new Board("WW.B..../.B.B..../...W.... w 0 0 0")))?.result);`;
    const env = { XDG_DATA_HOME: "", [variable]: resolve(home) };
    assert.equal(run(process.execPath, ["--input-type=module", "--eval", script], "", env), "win\n", data);
  }
});

test("reads the native program's tables from disk", async () => {
  const env = { XDG_DATA_HOME: resolve("données") };
  const folder = `${env.XDG_DATA_HOME}/merel/tables`;
  run(nativeProgram, ["solve", "--max-stones", "7", "--out", folder]);
  const script = "position fen W.B..W../.B...W../B......W b 0 0 0\nprobe\ngo depth 6\n";
  assert.doesNotMatch(answersAlike(script, [], env), /info string|unknown/);

  assert.doesNotMatch(answersAlike(script, ["--tables", folder]), /info string|unknown/);

  const engine = await Engine.start({ TablePath: folder });
  assert.equal((await engine.probe(new Board("WW.B..../.B.B..../...W.... w 0 0 0"))).plies, 1);
  assert.equal(await engine.probe(new Board("W..B.W../.BWB.W.B/B.W.BW.. b 0 0 4")), null);

  for (const name of readdirSync(folder)) truncateSync(`${folder}/${name}`, 300);
  assert.match(answersAlike(script, [], env), /données.*is truncated/);
  assert.match(answersAlike(script, ["--tables", "none"], env), /^probe draw/);
  assert.match(answersAlike(`setoption TablePath données/merel/tables\n${script}`), /is truncated/);
});

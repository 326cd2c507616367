import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { Board, Engine, init, MerelError } from "merel";

import { example, nativeBench, readCheckout, run } from "./support.js";

await init();

/** Resolves once the engine has written such a line. */
const written = (engine, start) =>
  new Promise((resolve) => engine.onLine((line) => line.startsWith(start) && resolve()));

/** Sends each step's lines and awaits the line that it names. Gives the first words of all but the search reports. */
async function converse(...steps) {
  const engine = await Engine.start();
  const words = [];
  engine.onLine((line) => line.startsWith("info depth") || words.push(line.split(" ")[0]));
  for (const [lines, awaited] of steps) {
    const answer = written(engine, awaited);
    engine.send(lines);
    await answer;
  }
  await engine.quit();
  return words.join(" ");
}

test("searches the same nodes as merel bench", async () => {
  const engine = await Engine.start({ Hash: 16, TablePath: "" });
  let total = 0;
  for (const { position, move, nodes } of nativeBench()) {
    await engine.newGame();
    const result = await engine.search(new Board(position), { depth: 16 });
    assert.deepEqual([position, result.move, result.lines[0].nodes], [position, move, nodes]);
    total += result.lines[0].nodes;
  }
  assert.equal(total, Number(readCheckout("tests/data/bench-signature.txt")));
});

test("the manual's example runs, and ends", () => {
  writeFileSync("example.js", example("js"));
  assert.match(run(process.execPath, ["example.js"]), /winner: 'white'/);
});

test("the manual's examples are valid TypeScript, without the DOM's types", () => {
  writeFileSync("example.ts", `${example("js")}\n// @ts-expect-error\nboard.push(7);`);
  writeFileSync("review.ts", example("js", 1));
  const flags = "--noEmit --strict --module nodenext --target es2022 --lib es2022 --types node".split(" ");
  assert.equal(run("node_modules/typescript/bin/tsc", [...flags, "example.ts", "review.ts"]), "");
});

test("reports its lines, best first", async () => {
  const engine = await Engine.start({ MultiPV: 2, UCI_ShowWDL: true });
  const depths = [];
  const limit = { depth: 3, searchmoves: ["a1", "d6"] };
  const { move, lines } = await engine.search(new Board(), limit, ({ depth }) => depths.push(depth));
  assert.deepEqual(depths, [1, 1, 2, 2, 3, 3]);
  assert.deepEqual(
    lines.map(({ pv }) => pv[0]),
    [move, move === "d6" ? "a1" : "d6"],
  );
  assert.ok(lines[0].cp >= lines[1].cp);
  assert.equal(
    lines[0].wdl.reduce((sum, part) => sum + part),
    1000,
  );
});

test("takes the rules from the board", async () => {
  const engine = await Engine.start();
  const start = "WW.B..../.B.B..../...W.... w 0 0 0";
  const [flying, sliding] = await Promise.all(
    [true, false].map((on) => engine.search(new Board({ start, flying: on }), { depth: 4 })),
  );
  assert.equal(flying.lines[0].mate, 1);
  assert.doesNotMatch(sliding.move, /x/);
  assert.equal((await engine.search(new Board(start).push(flying.move))).move, null);
});

test("stop() ends a search that has begun, and one that has not", async () => {
  const engine = await Engine.start();
  const begun = await engine.search(new Board(), { infinite: true }, ({ depth }) => depth === 8 && engine.stop());
  assert.ok(begun.lines[0].depth >= 8);
  const waiting = engine.search(new Board(), { depth: 100 });
  engine.stop();
  assert.ok(new Board().legalMoves().includes((await waiting).move));
});

test("a refusal rejects, and the engine goes on", async () => {
  await assert.rejects(Engine.start({ Level: "grand" }), MerelError);
  const engine = await Engine.start();
  await assert.rejects(engine.configure({ Threads: 2 }), /Threads/);
  await assert.rejects(engine.configure({ Hash: 4096 }), /Hash/);
  await assert.rejects(engine.configure({ Level: "easy\nquit" }), /one line/);
  await assert.rejects(engine.search(new Board(), { searchmoves: ["d9"] }), /d9/);
  assert.deepEqual(await engine.command("status"), ["status *"]);
});

test("configure() with one bad option sets none", async () => {
  const engine = await Engine.start();
  const lines = async () => (await engine.search(new Board(), { depth: 2 })).lines.length;
  await assert.rejects(engine.configure({ MultiPV: 3, Level: "grand" }), /grand/);
  await assert.rejects(engine.configure({ Nonsense: 1, MultiPV: 3 }), /Nonsense/);
  await assert.rejects(engine.configure({ MultiPV: 3, TablePath: new Uint8Array(99) }), /pocket/);
  assert.equal(await lines(), 1);
  void engine.configure({ MultiPV: 3, Hash: 2 });
  assert.equal(await lines(), 3);
});

test("stop() ends every search before it, and none after it", async () => {
  const engine = await Engine.start();
  const begun = written(engine, "info depth 5");
  const searches = [{ depth: 100 }, { depth: 100 }, { infinite: true }].map((to) => engine.search(new Board(), to));
  await begun;
  engine.stop();
  const later = engine.search(new Board(), { depth: 12 });
  for (const { move } of await Promise.all(searches)) assert.ok(new Board().legalMoves().includes(move));
  assert.equal((await later).lines[0].depth, 12);
});

test("refuses what it would otherwise ignore", async () => {
  const engine = await Engine.start();
  const board = new Board();
  for (const [work, message] of [
    [() => engine.search(board, { time: 100 }), /no limit time; .*movetime/],
    [() => engine.search(board, 50), /limits must be an object .* not 50/],
    [() => engine.search(board, { infinite: "yes" }), /infinite must be true or false/],
    [() => engine.search(board, { searchmoves: ["d6", "oops"] }), /oops/],
    [() => engine.search(board, {}, 5), /the options must be an object with any of Level/],
    [() => engine.search(board.fen()), /must be a Board/],
    [() => engine.probe(), /must be a Board/],
    [() => engine.review(board, { mate: 2 }), /no limit mate/],
    [() => engine.review(board, {}, 5), /the options must be an object with any of MultiPV/],
    [() => engine.hint(board, { searchmoves: ["d6", "f4"] }), /closes a mill/],
    [() => engine.puzzle({ difficulty: "silly" }), /easy, medium or hard/],
    [() => engine.puzzle({ level: 1 }), /no rule level/],
    [() => engine.configure({ TablePath: "nope" }), /nope is not a folder/],
    [() => engine.configure({ tablepath: "nope" }), /not a folder/],
    [() => engine.configure({ NMoveRule: 10 }), /noMillLimit/],
    [() => engine.configure(5), /options must be an object/],
    [() => engine.command(), /must be a string/],
    [async () => engine.send(["uci"]), /must be a string/],
    [async () => engine.onLine(), /must be a function/],
    [() => Engine.start({ TablePath: "nope" }), /not a folder/],
    [() => Engine.start({ Flying: false }), /new Board\(\{ flying \}\)/],
  ]) {
    await assert.rejects(work, { name: "MerelError", message });
  }
});

test("quit() ends the search, and rejects what waits", async () => {
  const engine = await Engine.start();
  const begun = written(engine, "info depth 2");
  const search = engine.search(new Board(), { depth: 100 });
  const waiting = assert.rejects(engine.command("fen"), /has quit/);
  await begun;
  await engine.quit();
  assert.ok((await search).move);
  await waiting;
  assert.throws(() => engine.send("isready"), /has quit/);
});

for (const [name, expected, ...steps] of [
  ["isready overtakes a search", "readyok bestmove fen", ["go depth 100\nfen\nisready", "readyok"], ["stop", "fen"]],
  ["isready follows a stopped search", "bestmove readyok", ["go infinite\nstop\nisready", "readyok"]],
  ["a command ends an endless search", "bestmove fen", ["go infinite", "info depth 5"], ["fen", "fen"]],
  [
    "an unknown command ends none",
    "info readyok bestmove",
    ["go infinite\noops\nisready", "readyok"],
    ["stop", "bestmove"],
  ],
  [
    "pondering holds its answer",
    "readyok bestmove",
    ["go ponder depth 2", "info depth 2"],
    ["isready", "readyok"],
    ["ponderhit", "bestmove"],
  ],
  ["ponderhit starts the clock", "bestmove", ["go ponder movetime 1", "info depth 12"], ["ponderhit", "bestmove"]],
  ["a later quit drops what waits", "bestmove", ["go depth 100\nfen", "info depth 5"], ["quit", "bestmove"]],
]) {
  test(name, async () => assert.equal(await converse(...steps), expected));
}

test("the protocol's stop is for the last go before it", async () => {
  const engine = await Engine.start();
  const replies = Promise.all([engine.command("go depth 14"), engine.command("go infinite")]);
  engine.send("stop");
  const [first, second] = await replies;
  assert.match(first.at(-2), /^info depth 14 /);
  assert.match(second.at(-1), /^bestmove /);
});

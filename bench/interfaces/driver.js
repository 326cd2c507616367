// The features of run.py, through the npm package. node.js and browser.js run this.
async function workOf({ Board, Engine, init }, { feature, text, size, tables }) {
  await init();
  const lines = text.split("\n");
  const replay = () => {
    const board = new Board({ noMillLimit: 0 });
    for (const turn of lines) {
      board.legalMoves();
      board.push(turn).outcome();
    }
    return board;
  };
  if (feature === "ply") return [replay, size];
  if (feature === "record") return [() => Board.fromRecord(text), 1];
  const atEnd = {
    undo: (board) => board.push(board.pop()),
    position: (board) => board.fen(),
    state: (board) => board.state(),
    copy: (board) => board.copy(),
    pgn: (board) => board.pgn(),
  }[feature];
  if (atEnd) return [atEnd.bind(null, replay()), 1];

  if (feature.startsWith("probe") && !tables) return undefined;
  const engine = await Engine.start({ TablePath: feature.startsWith("probe") ? tables : "" });
  // Loading the data is part of `start`.
  await engine.search(new Board(), { depth: 1 });
  const each = (work) => async () => {
    for (let index = 0; index < size; ++index) await work(index);
  };
  const start = async () => {
    const another = await Engine.start({ TablePath: "" });
    await another.search(new Board(), { depth: 1 });
    await another.quit();
  };
  return {
    ending: [each((index) => engine.probe(new Board(lines[index]))), size],
    probe: [each((index) => engine.probe(new Board(lines[index]))), size],
    "probe-moves": [each((index) => engine.probeMoves(new Board(lines[index]))), size],
    search: [() => Promise.all([engine.newGame(), engine.search(new Board(lines[0]), { nodes: size })]), 1],
    hint: [() => engine.hint(new Board(lines[0]), { nodes: size }), 1],
    review: [async () => engine.review(await Board.fromRecord(text), { nodes: 10_000 }), size],
    puzzle: [each((index) => engine.puzzle({ seed: index + 1 })), size],
    start: [each(start), size],
  }[feature];
}

/** The seconds for one item by this clock, or "". */
export async function measure(merel, job, seconds) {
  const [work, items] = (await workOf(merel, job)) ?? [];
  for (let rounds = 1; work; rounds *= 2) {
    const start = seconds();
    for (let round = 0; round < rounds; ++round) {
      const result = work();
      if (result instanceof Promise) await result;
    }
    const spent = seconds() - start;
    if (spent > 0.4 || /ending|probe/.test(job.feature)) return spent / rounds / items;
  }
  return "";
}

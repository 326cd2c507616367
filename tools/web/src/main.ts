import { Board, type Side } from "merel";
import { BoardView, connectKeyboard } from "merel/board";

import { Analysis } from "./analysis.js";
import { Coach } from "./coach.js";
import { Computer } from "./computer.js";
import * as dialogs from "./dialogs.js";
import { byId, setText } from "./dom.js";
import { ignoreDoublePresses } from "./double-press.js";
import { Exercise, mistakesOf, puzzles } from "./exercise.js";
import { Game } from "./game.js";
import { forgetLink, linkedGame } from "./link.js";
import { showPanels, showStatus } from "./panels.js";
import { startingStatus, statusOf, stoppedStatus } from "./phrases.js";
import { colourOf, isComputer, playerName, sides } from "./players.js";
import { PocketOffer } from "./pocket-offer.js";
import { loadGame, saveGame, watchSavedGame } from "./saved-game.js";
import { pageScene } from "./scene.js";
import type { Table } from "./table.js";
import { showVariant } from "./variant-view.js";

const view = new BoardView(byId("board"), { colours: colourOf });
/** The game, once the engine has started, and what has been opened over it. The last one is shown. */
const tables: Table[] = [];
const computer = new Computer(() => {
  const shown = tables.at(-1);
  showStatus(shown ? statusOf(shown, computer.awaited) : startingStatus(computer.awaited));
});
const coach = new Coach(computer);

/** The game goes on, and is saved, also while it is not shown. */
function onChange(table: Table): void {
  if (table instanceof Game) {
    const isSaved = saveGame(table.saved);
    byId("unsaved").hidden = isSaved;
    // The browser then asks before it reloads or leaves the page.
    window.onbeforeunload = !isSaved && table.underWay ? (event) => event.preventDefault() : null;
  }
  if (table !== tables.at(-1)) return;
  showVariant(table.board.rules);
  view.show(pageScene(table));
  showPanels(table);
  showStatus(statusOf(table, computer.awaited));
  const below = tables.at(-2);
  const name = below instanceof Game ? "game" : below instanceof Analysis ? "review" : "task";
  setText(byId("leave small"), `to the ${name}`);
}

/** Shows `table` over the lowest `kept` tables, or else the top one of those. */
function turnTo(kept: number, table?: Table): void {
  if (tables.length > 1) tables.at(-1)?.dropQuestion();
  for (const closed of tables.splice(kept)) if (closed instanceof Analysis) closed.close();
  if (table) tables.push(table);
  const shown = tables.at(-1);
  if (shown instanceof Analysis) shown.go(shown.ply);
  else if (shown instanceof Exercise && !shown.task) void shown.next();
  else shown?.remark("");
  if (tables.length === 1) forgetLink();
  if (document.activeElement?.closest("[hidden]")) byId("words").focus({ preventScroll: true });
}

function analyse(kept: number, board: Board, ply = board.history().length, ownSides?: Side[]): void {
  turnTo(kept, Object.assign(new Analysis(board, coach, onChange, ownSides), { ply }));
}

async function analyseGame({ board, record, players }: Game): Promise<void> {
  // After flying was switched off, only the record may have every turn.
  const whole = board.history().length < record.history().length ? record : board;
  const tags = { White: playerName(players, "white"), Black: playerName(players, "black"), Colours: "Blue White" };
  const ownSides = sides.filter((side) => !isComputer(players, side));
  analyse(1, await Board.fromRecord(whole.pgn(tags)), undefined, ownSides);
}

function followLink(): void {
  try {
    const linked = linkedGame();
    if (linked) analyse(1, linked.board, linked.ply);
  } catch (error) {
    forgetLink();
    tables.at(-1)?.remark(`The link cannot be read: ${(error as Error).message}.`);
  }
}

/** Gives a button of one kind of table its work. */
function onPress<Kind>(kind: new (...values: never[]) => Kind, works: Record<string, (table: Kind) => unknown>): void {
  for (const [id, work] of Object.entries(works)) {
    byId(id).addEventListener("click", () => {
      const shown = tables.at(-1);
      if (shown instanceof kind && byId(id).getAttribute("aria-disabled") !== "true") work(shown);
    });
  }
}

function play(): void {
  const game = new Game(loadGame(), computer, onChange);
  tables.push(game);
  onChange(game);
  watchSavedGame((saved) => game.follow(saved));
  view.onChoose = (point) => tables.at(-1)?.choose(point);
  connectKeyboard(document.documentElement, view, {
    browse(plies) {
      const shown = tables.at(-1);
      if (shown instanceof Analysis) shown.step(plies);
      return shown instanceof Analysis;
    },
    putBack: () => tables.at(-1)?.putBack(),
    remark: (note) => tables.at(-1)?.remark(note),
  });

  const review = (): void => void analyseGame(game);
  byId("flying").onclick = () => game.toggleFlying();
  byId("hint").onclick = () => void game.showHint();
  byId("review").onclick = review;
  byId("leave").onclick = () => turnTo(Math.max(tables.length - 1, 1));
  onPress(Game, { undo: () => game.undo() });
  onPress(Analysis, {
    back: (analysis) => analysis.step(-1),
    forward: (analysis) => analysis.step(1),
    "next-fault": (analysis) => analysis.goToNextFault(),
    "retry-mistakes": (analysis) =>
      turnTo(tables.length, new Exercise(analysis.board, mistakesOf(analysis), coach, onChange)),
    share: dialogs.showShare,
  });
  onPress(Exercise, {
    undo: (exercise) => exercise.undo(),
    solution: (exercise) => exercise.showSolution(),
    explore({ task }) {
      if (!task) return;
      const { board, line } = task;
      analyse(tables.length, new Board({ ...board.rules, start: board.fen(), history: line }), 0);
    },
    "next-task": (exercise) => exercise.next(),
  });
  const slider = byId<HTMLInputElement>("graph input");
  slider.oninput = () => {
    const shown = tables.at(-1);
    if (shown instanceof Analysis) shown.go(slider.valueAsNumber, shown.turns);
  };
  dialogs.connectRematch(game);
  dialogs.connectNewGame(game);
  dialogs.connectCoach({
    review,
    open: async (text) => analyse(1, await Board.fromRecord(text)),
    puzzles(difficulty) {
      const { rules } = game.record;
      turnTo(1, new Exercise(new Board(rules), puzzles(coach, rules, difficulty), coach, onChange));
    },
  });
  for (const button of document.querySelectorAll("button")) button.disabled = false;
  window.onhashchange = followLink;
  followLink();
}

showVariant();
ignoreDoublePresses();
dialogs.connectRules();
dialogs.closeDialogsOnBackdrop();
byId("retry").onclick = window.ononline = () => computer.retry();
computer
  .start()
  .then(() => new PocketOffer(computer, (words) => tables.at(-1)?.remark(words)).start())
  .then(play)
  .catch((error: Error) => showStatus(stoppedStatus(error)));

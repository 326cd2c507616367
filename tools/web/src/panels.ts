// All that stands around the board.
import type { Board, Side } from "merel";

import { showAnalysis } from "./analysis-view.js";
import { Analysis } from "./analysis.js";
import { byId, create, setEnabled, setText } from "./dom.js";
import { Exercise } from "./exercise.js";
import { Game } from "./game.js";
import { describeTurn, type Status } from "./phrases.js";
import { colourNames, colourOf, opponentNames, other, sides } from "./players.js";
import type { Table } from "./table.js";

export function showStatus({ headline, detail, why = "", download }: Status): void {
  if (byId("headline").textContent !== headline) byId("words").scrollTop = 0;
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  setText(byId("why"), why);
  byId("status").classList.toggle("explained", why !== "");
  byId("retry").hidden = !download?.isStuck;
  byId("loading").hidden = !download || download.isStuck;
  byId<HTMLProgressElement>("loading progress").value = download?.fraction ?? 0;
  setText(byId("loading span"), `${Math.floor(100 * (download?.fraction ?? 0))}%`);
}

function showHand(table: Table, side: Side): void {
  const { hands, stones, phases, turn } = table.board.state();
  const outcome = table.board.outcome();
  const placed = table.millStep && !table.lifted && side === turn ? 1 : 0;
  const [inHand, onBoard] = [hands[side] - placed, stones[side].length + placed];
  const card = byId(`hand-${colourOf[side]}`);
  card.classList.toggle("active", outcome ? outcome.winner === side : turn === side);
  card.classList.toggle("thinking", table instanceof Game && table.computerToMove && turn === side);
  setText(card.querySelector("b"), table.playerName(side));
  const count = phases[side] === "flying" ? "flying" : inHand > 0 ? `${inHand} in hand` : `${onBoard} on board`;
  setText(card.querySelector("span"), count);
  const hand = card.querySelector(".hand");
  hand?.replaceChildren(...Array.from({ length: inHand }, () => create("i", "bead")));
  hand?.setAttribute("aria-label", `${colourNames[colourOf[side]]}: ${inHand} in hand, ${onBoard} on the board`);
}

/** With `asButtons`, analysis-view.ts gives them their marks and their work. */
function showTurns(game: Board, asButtons: boolean): void {
  const history = game.history();
  const list = byId("turns");
  const key = [asButtons, game.turn(), ...history].join(" ");
  if (list.dataset.turns === key) return;
  list.dataset.turns = key;
  list.replaceChildren(
    ...history.map((move, at) => {
      const item = create("li", colourOf[(history.length - at) % 2 === 0 ? game.turn() : other(game.turn())]);
      const turn = item.appendChild(create(asButtons ? "button" : "span"));
      turn.append(create("i", "bead"), move.replace("-", "–").replace("x", " × "), create("b"));
      return item;
    }),
  );
  byId("record").scrollTop = list.scrollHeight;
}

function showGame(game: Game): void {
  const { opponent } = game.players;
  setText(byId("opponent-name"), opponent === "friend" ? "Two players" : `Computer · ${opponentNames[opponent]}`);
  byId("flying").setAttribute("aria-checked", String(game.flying));
  setEnabled("undo", game.canUndo);
  setEnabled("hint", game.personToMove);
  byId("new-game-warning").hidden = !game.underWay;
}

function showExercise({ canUndo, task, stage }: Exercise): void {
  setEnabled("undo", canUndo);
  setEnabled("solution", task !== null);
  setEnabled("explore", stage === "right" || stage === "shown");
  setEnabled("next-task", stage !== "finished");
}

export function showPanels(table: Table): void {
  const isGame = table instanceof Game;
  const isAnalysis = table instanceof Analysis;
  const view = isGame ? "game" : isAnalysis ? "analysis" : "exercise";
  document.body.dataset.view = view;
  for (const part of document.querySelectorAll<HTMLElement>("[data-views]")) {
    part.hidden = !part.dataset.views?.includes(view);
  }
  const record = isGame ? table.record : table.board;
  const { last_move: last, turn } = record.state();
  const isOver = isGame && table.board.outcome() !== null;
  for (const side of sides) showHand(table, side);
  showTurns(isAnalysis ? table.game : record, isAnalysis);
  setText(byId("told"), last ? describeTurn(other(turn), last) : "");
  document.body.dataset.state = isOver ? "over" : table.personToMove ? "playing" : "thinking";
  byId("review").hidden = !isOver;
  if (isGame) showGame(table);
  if (isAnalysis) showAnalysis(table);
  if (table instanceof Exercise) showExercise(table);
}

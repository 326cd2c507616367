// What the page says.
import type { Move, Outcome, Side } from "merel";

import type { Download } from "./download.js";
import { sizeOf } from "./files.js";
import type { Game } from "./game.js";
import { colourNames, colourOf, isComputer, other } from "./players.js";
import { points } from "./points.js";

export interface Status {
  headline: string;
  detail: string;
  /** The one that `detail` tells of. */
  download?: Download;
}

const nameOf = (side: Side): string => colourNames[colourOf[side]];

function ending(game: Game, { winner, reason }: Outcome): Status {
  const loser = winner ? nameOf(other(winner)) : "";
  const { white, black } = game.board.state().stones;
  const isFull = white.length + black.length === points.length;
  const cause = {
    "two-stones": `${loser} has only two stones left.`,
    blocked: isFull ? `The board is full, and ${loser} cannot move.` : `${loser} is blocked and cannot move.`,
    "full-board": "The board is full.",
    repetition: "The same position came up three times.",
    "no-mill": `${game.board.rules.noMillLimit} turns went by without a mill.`,
  }[reason];
  const detail = `${cause} ${game.note}`.trim();
  if (!winner) return { headline: "A draw", detail };
  if (game.players.opponent === "friend") return { headline: `${nameOf(winner)} wins!`, detail };
  return { headline: isComputer(game.players, winner) ? "Merel wins" : "You win!", detail };
}

function advice(game: Game): string {
  const { hint, lifted, millStep } = game;
  const { phases, turn } = game.board.state();
  if (hint === "thinking") return "Looking for a hint…";
  if (millStep) return hint ? `Hint: take ${hint.capture}.` : `Take one of ${nameOf(other(turn))}'s wobbling stones.`;
  if (hint) {
    const first = lifted && !hint.from ? `put ${lifted} back, then ` : "";
    const step = hint.from ? `move ${hint.from} to ${hint.to}` : `place on ${hint.to}`;
    return `Hint: ${first}${step}${hint.capture ? ` and take ${hint.capture}` : ""}.`;
  }
  if (lifted) return `Move ${lifted} to a yellow dot.`;
  if (game.canPlace && game.canLift) return "Place a stone, or lift one to slide it.";
  return {
    placing: "Place a stone on an empty point.",
    sliding: "Lift a stone to slide it.",
    flying: "Lift a stone. It may fly anywhere.",
  }[phases[turn]];
}

function drawWarning(game: Game): string {
  const { plies_to_draw: plies, occurrences } = game.record.state();
  if (plies !== null && plies <= 10) return ` Without a mill, a draw in ${plies} turn${plies > 1 ? "s" : ""}.`;
  return occurrences > 1 ? " This position has come up before." : "";
}

function waiting(headline: string, what: string, download: Download): Status {
  const { name, state, cause } = download;
  if (state === "failed") return { headline, detail: `Cannot load ${name}: ${cause}.`, download };
  if (state === "stalled") return { headline, detail: "The download has stalled.", download };
  return { headline, detail: `Loading ${what}, ${(sizeOf(name) / 1e6).toFixed(1)} MB…`, download };
}

export function startingStatus(download: Download | null): Status {
  const headline = "Setting up…";
  return download ? waiting(headline, "Merel", download) : { headline, detail: "Merel is starting." };
}

export function stoppedStatus({ message }: Error): Status {
  return { headline: "Merel has stopped", detail: `${message}. Reload to try again.` };
}

export function statusOf(game: Game): Status {
  const { note, failure, millStep, computer } = game;
  const outcome = game.board.outcome();
  if (outcome) return ending(game, outcome);
  if (failure) return stoppedStatus(failure);
  if (game.computerToMove) {
    if (computer.awaited) return waiting("Merel's turn", "Max", computer.awaited);
    return { headline: millStep ? "Merel has a mill" : "Merel is thinking…", detail: note };
  }
  const whose = game.players.opponent === "friend" ? `${nameOf(game.board.turn())}'s turn` : "Your turn";
  const headline = millStep ? "A mill!" : whose;
  if (computer.awaited && !note) return waiting(headline, "the hints", computer.awaited);
  return { headline, detail: note || advice(game) + drawWarning(game) };
}

/** For a screen reader. */
export function describeTurn(side: Side, { from, to, capture }: Move): string {
  const step = from ? `moved ${from} to ${to}` : `placed on ${to}`;
  return `${nameOf(side)} ${step}${capture ? `, made a mill and took ${capture}` : ""}.`;
}

// What the page says.
import type { Board, Move, Outcome, Side } from "merel";
import { points, victimsOf } from "merel/board";

import { Analysis } from "./analysis.js";
import type { Rated } from "./coach.js";
import type { Download } from "./download.js";
import type { Exercise } from "./exercise.js";
import { sizeOf } from "./files.js";
import { Game } from "./game.js";
import { inPageColours, isComputer, nameOf, other, sides } from "./players.js";
import type { Table } from "./table.js";

export interface Status {
  headline: string;
  detail: string;
  /** The reason for a hint. */
  why?: string;
  /** The one that `detail` tells of. */
  download?: Download;
}

export const faultMarks = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export const timesText = (times: number): string => ({ 2: "twice", 3: "three times" })[times] ?? `${times} times`;

function causeOf(board: Board, { winner, reason }: Outcome): string {
  const loser = winner ? nameOf(other(winner)) : "";
  const { stones, passed_draw: passed, plies_since_mill: clock } = board.state();
  const { white, black } = stones;
  const isFull = white.length + black.length === points.length;
  return {
    "two-stones": `${loser} has only two stones left.`,
    blocked: isFull ? `The board is full, and ${loser} cannot move.` : `${loser} is blocked and cannot move.`,
    "full-board": "The board is full.",
    repetition: `The same position came up ${timesText(board.rules.repetitions)}.`,
    "no-mill": `${passed ? "Too many" : clock} turns went by without a mill.`,
    "max-plies": `The game has reached its limit of ${board.rules.maxPlies} turns.`,
  }[reason];
}

function ending(game: Game, outcome: Outcome): Status {
  const { winner } = outcome;
  const detail = `${causeOf(game.board, outcome)} ${game.note}`.trim();
  if (!winner) return { headline: "A draw", detail };
  if (game.players.opponent === "friend") return { headline: `${nameOf(winner)} wins!`, detail };
  return { headline: isComputer(game.players, winner) ? "Merel wins" : "You win!", detail };
}

function advice(table: Table, hint: Game["hint"] = null): string {
  const { lifted, millStep, firstCapture, choices } = table;
  const { phases, turn } = table.board.state();
  if (hint === "thinking") return "Looking for a hint…";
  const victims = hint ? victimsOf(hint, firstCapture).join(" and ") : "";
  const due = firstCapture ? "another" : choices[0]?.second_capture ? "two" : "one";
  if (millStep) return hint ? `Hint: take ${victims}.` : `Take ${due} of ${nameOf(other(turn))}'s wobbling stones.`;
  if (hint) {
    const first = lifted && !hint.from ? `put ${lifted} back, then ` : "";
    const step = hint.from ? `move ${hint.from} to ${hint.to}` : `place on ${hint.to}`;
    return `Hint: ${first}${step}${victims && ` and take ${victims}`}.`;
  }
  if (lifted) return `Move ${lifted} to a ${table instanceof Analysis ? "marked point" : "yellow dot"}.`;
  if (table.banNote) return table.banNote;
  if (table.canPlace && table.canLift) return "Place a stone, or lift one to slide it.";
  return {
    placing: "Place a stone on an empty point.",
    sliding: "Lift a stone to slide it.",
    flying: "Lift a stone. It may fly anywhere.",
  }[phases[turn]];
}

function drawWarning(game: Game): string {
  const { plies_to_draw: plies, plies_to_max: last = Infinity, occurrences } = game.record.state();
  if (last <= Math.min(plies ?? 10, 10)) return ` A draw in ${last} turn${last > 1 ? "s" : ""}.`;
  if (plies !== null && plies <= 10) return ` Without a mill, a draw in ${plies} turn${plies > 1 ? "s" : ""}.`;
  return occurrences > 1 && game.record.rules.repetitions > 0 ? " This position has come up before." : "";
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

function gameStatus(game: Game, awaited: Download | null): Status {
  const { note, failure, millStep, hint } = game;
  const outcome = game.board.outcome();
  if (outcome) return ending(game, outcome);
  if (failure) return stoppedStatus(failure);
  if (game.computerToMove) {
    if (awaited) return waiting("Merel's turn", "Max", awaited);
    return { headline: millStep ? "Merel has a mill" : "Merel is thinking…", detail: note };
  }
  const whose = game.players.opponent === "friend" ? `${nameOf(game.board.turn())}'s turn` : "Your turn";
  const headline = millStep ? "A mill!" : whose;
  if (awaited && !note) return waiting(headline, "the hints", awaited);
  const why = hint && hint !== "thinking" && !note ? hint.reason : "";
  return { headline, detail: note || advice(game, hint) + drawWarning(game), why };
}

/** Such as `3… d6`, for the turn with this number from 1. */
export function turnLabel(analysis: Analysis, ply: number, line = analysis.line): string {
  const isFirstMover = analysis.moverOf(ply) === "white";
  const number = Math.floor(ply / 2) + (isFirstMover || ply % 2 === 1 ? 1 : 0);
  return `${number}${isFirstMover ? "." : "…"} ${line[ply - 1]}`;
}

export function valueText({ result, estimate }: Rated): string {
  if (estimate === null) return { win: "wins", draw: "draws", loss: "loses" }[result];
  const stones = Math.abs(estimate).toFixed(Math.abs(estimate) < 9.95 ? 1 : 0);
  return stones === "0.0" ? stones : (estimate > 0 ? "+" : "−") + stones;
}

export function reviewSummary(analysis: Analysis): string {
  const { rows, turns, faults, reviewFailure } = analysis;
  if (reviewFailure) return `No review: ${reviewFailure}`;
  if (turns.length === 0) return "No turns to review";
  if (rows.length < turns.length) return `Reviewing turn ${rows.length + 1} of ${turns.length}…`;
  const countOf = (side: Side): number => faults.filter(({ ply }) => analysis.moverOf(ply) === side).length;
  return `Faults: ${sides.map((side) => `${nameOf(side)} ${countOf(side)}`).join(", ")}`;
}

function analysisStatus(analysis: Analysis): Status {
  const { board, row, ply, note, lifted, millStep } = analysis;
  const outcome = board.outcome();
  const turn = ply === 0 ? "The start" : `${ply > analysis.fork ? "Trying " : ""}${turnLabel(analysis, ply)}`;
  const judged = row?.judgement ? ` is ${row.judgement === "inaccuracy" ? "an" : "a"} ${row.judgement}` : "";
  const reason = inPageColours(row?.reason ?? "", board);
  const said = `${reason} ${outcome ? causeOf(board, outcome) : ""}`.trim();
  const detail = said || `${nameOf(board.turn())} to move. ${analysis.banNote || "Try any turn."}`;
  return { headline: turn + judged, detail: note || (lifted || millStep ? advice(analysis) : detail) };
}

function exerciseStatus(exercise: Exercise): Status {
  const { task, stage, note, lifted, millStep, solved, count } = exercise;
  if (stage === "finished") return { headline: "That was all", detail: `${solved} of ${count} at the first try.` };
  if (!task) return { headline: "Looking for a task…", detail: "" };
  const turn = exercise.board.history().at(-1);
  if (stage === "judging") return { headline: `Checking ${turn}…`, detail: "" };
  if (stage === "wrong") return { headline: `Not ${turn}`, detail: `${exercise.refutation} Tap the board to go back.` };
  if (stage === "right") return { headline: `${turn} is right!`, detail: task.explanation };
  if (stage === "shown") return { headline: `The solution is ${turn}`, detail: task.explanation };
  return { headline: task.title, detail: `${task.question} ${note || (lifted || millStep ? advice(exercise) : "")}` };
}

/** `awaited` is the download that the engine waits for. */
export function statusOf(table: Table, awaited: Download | null): Status {
  if (table instanceof Game) return gameStatus(table, awaited);
  if (table.failure) return { headline: "Merel has no answer", detail: `${table.failure.message}.` };
  const status = table instanceof Analysis ? analysisStatus(table) : exerciseStatus(table as Exercise);
  return awaited ? waiting(status.headline, "the coach", awaited) : status;
}

/** For a screen reader. */
export function describeTurn(side: Side, move: Move): string {
  const { from, to } = move;
  const victims = victimsOf(move).join(" and ");
  const step = from ? `moved ${from} to ${to}` : `placed on ${to}`;
  return `${nameOf(side)} ${step}${victims && `, made a mill and took ${victims}`}.`;
}

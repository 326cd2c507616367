import { Board, type Point } from "merel";

import { colourNames, opponentNames, type Players } from "./players.js";

const key = "merel.game.1";

export interface SavedGame {
  /** Every turn, flights too. */
  board: Board;
  /** The rule in force. */
  flying: boolean;
  /** Differs from that only once the game is over. */
  flyingSwitch: boolean;
  players: Players;
  /** A turn that is half made, as in `Game`. */
  lifted: Point | null;
  millStep: Point | null;
  firstCapture: Point | null;
  /** Why it is a new game after all. */
  note?: string;
}

/** The stored text that this tab last read or wrote. */
let known: string | null = null;
/** What this tab made of that, as it would write it. */
let knownGame = "";

const textOf = (game: SavedGame): string => JSON.stringify({ ...game, note: undefined });

/** Null also if the browser refuses. */
function storedText(): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function newGame(note?: string): SavedGame {
  const players: Players = { opponent: "medium", ownColour: "blue" };
  const halfTurn = { lifted: null, millStep: null, firstCapture: null };
  return { board: new Board(), flying: true, flyingSwitch: true, players, ...halfTurn, note };
}

function parse(text: string): SavedGame {
  try {
    const saved = JSON.parse(text);
    const board = new Board(saved.board);
    const { flying = board.rules.flying, flyingSwitch = flying, players, lifted = null, millStep = null } = saved;
    const halfTurn = { lifted, millStep, firstCapture: saved.firstCapture ?? null };
    if (Object.hasOwn(opponentNames, players.opponent) && Object.hasOwn(colourNames, players.ownColour)) {
      return { board, flying: Boolean(flying), flyingSwitch: Boolean(flyingSwitch), players, ...halfTurn };
    }
  } catch {
    // The note says so.
  }
  return newGame("No saved game could be read, so this is a new one.");
}

export function loadGame(): SavedGame {
  known = storedText();
  const game = known === null ? newGame() : parse(known);
  knownGame = textOf(game);
  return game;
}

function changedElsewhere(): boolean {
  const text = storedText();
  return text !== null && text !== known;
}

/** Calls back when another tab has saved. A page that comes back from the browser's history has heard no events. */
export function watchSavedGame(onSaved: (saved: SavedGame) => void): void {
  for (const event of ["storage", "pageshow"]) addEventListener(event, () => changedElsewhere() && onSaved(loadGame()));
}

/** False if the browser refuses. */
export function saveGame(game: SavedGame): boolean {
  const text = textOf(game);
  // A newer game is left alone: the event that tells of it is on its way. So is any, until something is played.
  if (changedElsewhere() || (text === knownGame && storedText() !== null)) return true;
  try {
    localStorage.setItem(key, text);
    known = knownGame = text;
    return true;
  } catch {
    return false;
  }
}

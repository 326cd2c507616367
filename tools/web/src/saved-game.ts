import { Board } from "merel";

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
  /** Why it is a new game after all. */
  note?: string;
}

/** What this tab last read or wrote. */
let known: string | null = null;

export function loadGame(): SavedGame {
  const players: Players = { opponent: "medium", ownColour: "blue" };
  const fresh: SavedGame = { board: new Board(), flying: true, flyingSwitch: true, players };
  try {
    known = localStorage.getItem(key);
    if (known === null) return fresh;
    const saved = JSON.parse(known);
    const board = new Board(saved.board);
    const { flying = board.rules.flying, flyingSwitch = flying, players } = saved;
    if (Object.hasOwn(opponentNames, players.opponent) && Object.hasOwn(colourNames, players.ownColour)) {
      return { board, flying: Boolean(flying), flyingSwitch: Boolean(flyingSwitch), players };
    }
  } catch {
    // The note says so.
  }
  return { ...fresh, note: "No saved game could be read, so this is a new one." };
}

function changedElsewhere(): boolean {
  try {
    const text = localStorage.getItem(key);
    return text !== null && text !== known;
  } catch {
    return false;
  }
}

/** Calls back when another tab has saved. A page that comes back from the browser's history has heard no events. */
export function watchSavedGame(onSaved: (saved: SavedGame) => void): void {
  for (const event of ["storage", "pageshow"]) addEventListener(event, () => changedElsewhere() && onSaved(loadGame()));
}

/** Leaves a newer game alone: the event that tells of it is on its way. */
export function saveGame(game: SavedGame): void {
  if (changedElsewhere()) return;
  const text = JSON.stringify(game);
  try {
    localStorage.setItem(key, text);
    known = text;
  } catch {
    // The browser keeps nothing for this page. Play goes on.
  }
}

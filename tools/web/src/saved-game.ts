import { Board } from "merel";

import { colourNames, opponentNames, type Players } from "./players.js";

const key = "merel.game.1";

export interface SavedGame {
  board: Board;
  players: Players;
  /** Why it is a new game after all. */
  note?: string;
}

export function loadGame(): SavedGame {
  const fresh: SavedGame = { board: new Board(), players: { opponent: "medium", ownColour: "blue" } };
  try {
    const text = localStorage.getItem(key);
    if (text === null) return fresh;
    const { board, players } = JSON.parse(text);
    if (Object.hasOwn(opponentNames, players.opponent) && Object.hasOwn(colourNames, players.ownColour)) {
      return { board: new Board(board), players };
    }
  } catch {
    // The note says so.
  }
  return { ...fresh, note: "No saved game could be read, so this is a new one." };
}

export function saveGame({ board, players }: SavedGame): void {
  try {
    localStorage.setItem(key, JSON.stringify({ board, players }));
  } catch {
    // The browser keeps nothing for this page. Play goes on.
  }
}

import type { Board, Level, Side } from "merel";

export type Colour = "blue" | "white";
export type Opponent = Level | "friend";

export interface Players {
  opponent: Opponent;
  /** Of "You", or between friends of "Player 1". */
  ownColour: Colour;
}

export const sides: readonly Side[] = ["white", "black"];
/** The notation calls the first player White. */
export const colourOf: Record<Side, Colour> = { white: "blue", black: "white" };
export const colourNames: Record<Colour, string> = { blue: "Blue", white: "White" };
export const opponentNames: Record<Opponent, string> = {
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  max: "Max",
  friend: "A friend",
};

export const other = (side: Side): Side => (side === "white" ? "black" : "white");

export const nameOf = (side: Side): string => colourNames[colourOf[side]];

/** The engine speaks of White and Black, unless the board's record has the page's colours. */
export function inPageColours(words: string, board: Board): string {
  if (board.tags().Colours === "Blue White") return words;
  return words.replace(/\b(White|Black)\b/g, (side) => nameOf(side.toLowerCase() as Side));
}

export function isComputer({ opponent, ownColour }: Players, side: Side): boolean {
  return opponent !== "friend" && colourOf[side] !== ownColour;
}

export function playerName(players: Players, side: Side): string {
  if (players.opponent === "friend") return colourOf[side] === players.ownColour ? "Player 1" : "Player 2";
  return isComputer(players, side) ? "Merel" : "You";
}

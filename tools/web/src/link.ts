// A game, and a place in it, in the part of an address that no server sees: #turns=d6+f4&ply=1&variant=lasker
import { Board } from "merel";

export function linkTo(board: Board, ply: number): string {
  const { start, history } = board.toJSON();
  const usual = { ...new Board().rules, start: new Board(board.rules).fen() } as Record<string, unknown>;
  const unusual = Object.entries({ ...board.rules, start }).filter(([name, value]) => value !== usual[name]);
  const fields = [["turns", history.join(" ")], ["ply", ply], ...unusual].map((field) => field.map(String));
  return `${location.href.split("#")[0]}#${new URLSearchParams(fields)}`;
}

/** Undefined if the address has none. Throws a `MerelError` if it is damaged. */
export function linkedGame(): { board: Board; ply: number } | undefined {
  const { turns, ply, ...texts } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (turns === undefined) return undefined;
  const valueOf = (text: string): unknown => (/^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text);
  const options = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, valueOf(text)]));
  const board = new Board({ ...options, history: turns.split(" ").filter(Boolean) });
  return { board, ply: Math.min(/^\d+$/.test(ply ?? "") ? Number(ply) : Infinity, board.history().length) };
}

/** So that a reload shows the game again. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}

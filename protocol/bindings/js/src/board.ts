import { checkFields, checkType, refuse, typeOf, type Type } from "./arguments.js";
import { MerelError } from "./error.js";
import { loaded } from "./loader.js";
import { oneLine } from "./options.js";
import type { Variant } from "./variants.js";

/** White moves first. */
export type Side = "white" | "black";
/** One of the 24 points, such as `d6`. */
export type Point = string;
export type Ending = "two-stones" | "blocked" | "repetition" | "no-mill" | "full-board";

export interface Rules {
  /** The game. No position names it. */
  readonly variant: Variant;
  /** What a board that twelve men fill is for White, who is to move. The loss has the ending `blocked`. */
  readonly fullBoard: "loss" | "draw";
  /** Whether three stones may fly. */
  readonly flying: boolean;
  /** Plies without a mill that draw; 0 for never. */
  readonly noMillLimit: number;
  /** Whether placements count toward that limit. */
  readonly countPlacements: boolean;
}

/** A whole turn. */
export interface Move {
  /** Its text, such as `d6-d5xb4`. */
  readonly move: string;
  /** Null for a placement. */
  readonly from: Point | null;
  readonly to: Point;
  readonly capture: Point | null;
}

/** A turn as input: its text, a `Move`, or its points. */
export type Turn = string | { readonly from?: Point | null; readonly to: Point; readonly capture?: Point | null };

/** All that a front-end draws: the protocol's `state`. */
export interface State {
  readonly position: string;
  readonly turn: Side;
  readonly stones: Readonly<Record<Side, readonly Point[]>>;
  readonly hands: Readonly<Record<Side, number>>;
  /** In Lasker Morris, a player who is `placing` may also slide. */
  readonly phases: Readonly<Record<Side, "placing" | "sliding" | "flying">>;
  readonly mills: readonly (readonly Point[])[];
  readonly last_move: Move | null;
  /** None when the game is over. */
  readonly moves: readonly Move[];
  readonly result: "*" | "1-0" | "0-1" | "1/2-1/2";
  readonly reason: Ending | null;
  readonly plies_since_mill: number;
  readonly plies_to_draw: number | null;
  /** Of this position; the third draws. */
  readonly occurrences: number;
  readonly variant: Variant;
}

export interface Outcome {
  /** Null for a draw. */
  readonly winner: Side | null;
  readonly reason: Ending;
}

export interface BoardOptions extends Partial<Rules> {
  /** The set-up, in Merel's notation or another program's. By default the empty board. */
  readonly start?: string;
  /** The turns played from there. */
  readonly history?: readonly Turn[];
}

interface Snapshot {
  start: string;
  history: string;
  fullBoard: Rules["fullBoard"];
  state: State;
}

const usualRules: Rules = { variant: "nine", fullBoard: "loss", flying: true, noMillLimit: 50, countPlacements: true };
const ruleTypes: Record<keyof Rules, Type> = {
  variant: "String",
  fullBoard: "String",
  flying: "Boolean",
  noMillLimit: "Number",
  countPlacements: "Boolean",
};

/** As wasm/board.cpp reads them. */
function rulesText({ flying, noMillLimit, countPlacements, variant, fullBoard }: Rules): string {
  return [flying, noMillLimit, countPlacements, variant, fullBoard].map((value) => `${oneLine(`${value}`)}\n`).join("");
}

function changed(rules: Rules, changes: Partial<Rules>): Rules {
  checkFields("rule", ruleTypes, changes);
  return { ...rules, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) };
}

function turnText(turn: Turn): string {
  if (typeof turn === "string") return turn;
  if (typeOf(turn) !== "Object") refuse("a turn", "text such as d6-d5xb4, or { from, to, capture }", turn);
  const points = Object.fromEntries(Object.entries(turn).filter(([, value]) => value !== null));
  checkFields("field", { move: "String", from: "String", to: "String", capture: "String" }, points);
  const { move, from, to, capture } = points;
  if (!to) return move ?? refuse("a turn's to", "a point such as d6", turn.to);
  const text = `${from ? `${from}-` : ""}${to}${capture ? `x${capture}` : ""}`;
  if (move !== undefined && move !== text) throw new MerelError(`the turn is ${move}, but its points say ${text}`);
  return text;
}

/** A game: a set-up and the turns played from it. Needs `await init()`. Bad input throws a `MerelError`. */
export class Board {
  readonly rules: Rules;
  #now: Snapshot;

  /** Takes a position, or options such as `toJSON()` gives. */
  constructor(options: string | BoardOptions = {}) {
    if (typeof options === "string") options = { start: options };
    if (typeOf(options) !== "Object") refuse("a Board's argument", "a position or an object of options", options);
    const { start = "", history = [], ...rules } = options;
    checkType("start", "String", start);
    checkType("history", "Array", history);
    const wanted = changed(usualRules, rules);
    const turns = Array.from(history, turnText).join(" ");
    this.#now = JSON.parse(loaded().instance.call("board", rulesText(wanted), start, turns));
    // The engine also knows other spellings of these two.
    this.rules = { ...wanted, variant: this.#now.state.variant, fullBoard: this.#now.fullBoard };
  }

  state(): State {
    return this.#now.state;
  }

  fen(): string {
    return this.#now.state.position;
  }

  turn(): Side {
    return this.#now.state.turn;
  }

  legalMoves(): string[] {
    return this.#now.state.moves.map(({ move }) => move);
  }

  history(): string[] {
    return this.#now.history ? this.#now.history.split(" ") : [];
  }

  /** Null while play goes on. */
  outcome(): Outcome | null {
    const { result, reason } = this.#now.state;
    return reason && { winner: result === "1-0" ? "white" : result === "0-1" ? "black" : null, reason };
  }

  /** Plays one turn. An illegal one changes nothing. */
  push(turn: Turn): this {
    const { start, history } = this.#now;
    this.#now = JSON.parse(loaded().instance.call("push", rulesText(this.rules), start, history, turnText(turn)));
    return this;
  }

  /** Takes the last turn back and returns it; undefined at the set-up. */
  pop(): string | undefined {
    const history = this.history();
    const last = history.pop();
    this.#now = new Board({ ...this.toJSON(), history }).#now;
    return last;
  }

  copy(): Board {
    return new Board(this.toJSON());
  }

  /** The same board under other rules. History up to a turn that they forbid is dropped. Another game starts anew. */
  withRules(changes: Partial<Rules>): Board {
    const { start, history } = this.#now;
    const board = new Board(changed(this.rules, changes));
    board.#now = JSON.parse(
      loaded().instance.call("with_rules", rulesText(this.rules), start, history, rulesText(board.rules)),
    );
    return board;
  }

  toJSON(): Rules & { readonly start: string; readonly history: readonly string[] } {
    return { ...this.rules, start: this.#now.start, history: this.history() };
  }
}

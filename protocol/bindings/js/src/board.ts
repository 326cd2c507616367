import { checkFields, checkType, oneLine, refuse, typeOf, type Type } from "./arguments.js";
import { MerelError } from "./error.js";
import { ruleRows, type Rules, type Variant } from "./generated.js";
import { loaded, loadOnce } from "./loader.js";

/** White moves first. */
export type Side = "white" | "black";
/** One of the 24 points, such as `d6`. */
export type Point = string;
export type Ending = "two-stones" | "blocked" | "repetition" | "no-mill" | "full-board" | "max-plies";

/** A whole turn. */
export interface Move {
  /** Its text, such as `d6-d5xb4`. */
  readonly move: string;
  /** Null for a placement. */
  readonly from: Point | null;
  readonly to: Point;
  readonly capture: Point | null;
  /** Only where a double mill takes two stones. */
  readonly second_capture?: Point;
}

/** A turn as input: its text, a `Move`, or its points. */
export type Turn = string | (Pick<Move, "to"> & Partial<Pick<Move, "from" | "capture" | "second_capture">>);

/** All that a front-end draws: the protocol's `state`, except that a draw that was run past is the result. */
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
  /** Of this position. */
  readonly occurrences: number;
  readonly variant: Variant;
  /** The first draw that the turns have run past, and after how many of them it stood on the board. */
  readonly passed_draw: { readonly reason: Ending; readonly plies: number } | null;
  /** In Morabaraba: the slide that each side may not make on its next turn. */
  readonly barred?: Readonly<Record<Side, Move | null>>;
  /** With `maxPlies`: how many are left. */
  readonly plies_to_max?: number;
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
  /** The PGN whose tags and comments `pgn()` keeps. `fromRecord` sets it. */
  readonly record?: string;
}

/** As wasm/board.cpp writes it. */
interface Snapshot {
  start: string;
  history: string[];
  /** In the order of `ruleRows`, and in Merel's own spelling. */
  rules: string[];
  state: State;
  /** Empty, unless it was just read from one. */
  record: string;
}

const usualRules = ruleRows.map(({ usual }) => usual);
const ruleTypes = Object.fromEntries(ruleRows.map(({ field, usual }) => [field, typeOf(usual) as Type]));

/** Those of a `Snapshot`, with these changes. */
function changed(rules: readonly unknown[], changes: Partial<Rules>): string[] {
  checkFields("rule", ruleTypes, changes);
  return ruleRows.map(({ field }, row) => oneLine(String(changes[field] ?? rules[row])));
}

function rulesOf({ rules }: Snapshot): Rules {
  const values = rules.map((text, row) => (ruleRows[row]?.choices.length ? text : JSON.parse(text)));
  return Object.fromEntries(ruleRows.map(({ field }, row) => [field, values[row]])) as unknown as Rules;
}

const turnTypes: Record<keyof Move, Type> = {
  move: "String",
  from: "String",
  to: "String",
  capture: "String",
  second_capture: "String",
};

function turnText(turn: Turn): string {
  if (typeof turn === "string") return turn;
  if (typeOf(turn) !== "Object") refuse("a turn", "text such as d6-d5xb4, or { from, to, capture }", turn);
  const points = Object.fromEntries(Object.entries(turn).filter(([, value]) => value !== null));
  checkFields("field", turnTypes, points);
  const { move, from, to, capture, second_capture: second } = points;
  if (!to) return move ?? refuse("a turn's to", "a point such as d6", turn.to);
  const text = `${from ? `${from}-` : ""}${to}${capture ? `x${capture}` : ""}${second ? `x${second}` : ""}`;
  if (move !== undefined && move !== text) throw new MerelError(`the turn is ${move}, but its points say ${text}`);
  return text;
}

/** A game: a set-up and the turns played from it. Needs `await init()`. Bad input throws a `MerelError`. */
export class Board {
  readonly rules: Rules;
  #now: Snapshot;
  #record: string;

  /** The one game or position in any text that `merel analyse` reads. `rules` apply where it names none. */
  static async fromRecord(text: string, rules: Partial<Rules> = {}): Promise<Board> {
    checkType("the record", "String", text);
    await loadOnce();
    const read: Snapshot = JSON.parse(loaded().instance.call("read", changed(usualRules, rules), JSON.stringify(text)));
    return new Board({ ...rulesOf(read), start: read.start, history: read.history, record: read.record });
  }

  /** Takes a position, or options such as `toJSON()` gives. */
  constructor(options: string | BoardOptions = {}) {
    if (typeof options === "string") options = { start: options };
    if (typeOf(options) !== "Object") refuse("a Board's argument", "a position or an object of options", options);
    const { start = "", history = [], record = "", ...rules } = options;
    checkType("start", "String", start);
    checkType("history", "Array", history);
    checkType("record", "String", record);
    this.#record = record;
    const turns = Array.from(history, turnText);
    this.#now = JSON.parse(loaded().instance.call("board", changed(usualRules, rules), start, turns));
    this.rules = rulesOf(this.#now);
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
    return [...this.#now.history];
  }

  /** The game, with the tags and comments of its record, and these tags besides. */
  pgn(tags: Readonly<Record<string, string>> = {}): string {
    checkType("the tags", "Object", tags);
    for (const [name, value] of Object.entries(tags)) checkType(`the tag ${name}`, "String", value);
    const { rules, start, history } = this.#now;
    const record = this.#record && JSON.stringify(this.#record);
    return loaded().instance.call("pgn", rules, start, history, record, Object.entries(tags).flat().map(oneLine));
  }

  /** Those of `pgn()`, such as `White`. */
  tags(): Record<string, string> {
    const lines = [...this.pgn().matchAll(/^\[(\w+) "(.*)"\]$/gm)];
    return Object.fromEntries(lines.map(([, name, value = ""]) => [name, value.replace(/\\(.)/g, "$1")]));
  }

  /** Null while play goes on. A game ends at its first draw, whatever was pushed after that. */
  outcome(): Outcome | null {
    const { result, reason } = this.#now.state;
    return reason && { winner: result === "1-0" ? "white" : result === "0-1" ? "black" : null, reason };
  }

  /** Plays any turn that is legal on the board, also after a draw, so that a record replays. */
  push(turn: Turn): this {
    const { rules, start, history } = this.#now;
    this.#now = JSON.parse(loaded().instance.call("push", rules, start, history, turnText(turn)));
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
    const { rules, start, history } = this.#now;
    const wanted = changed(rules, changes);
    const now: Snapshot = JSON.parse(loaded().instance.call("with_rules", rules, start, history, wanted));
    const board = new Board(rulesOf(now));
    board.#now = now;
    return board;
  }

  toJSON(): Rules & { readonly start: string; readonly history: readonly string[]; readonly record?: string } {
    const record = this.#record;
    return { ...this.rules, start: this.#now.start, history: this.history(), ...(record && { record }) };
  }
}

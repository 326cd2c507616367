import { checkFields, checkType, oneLine, refuse, typeOf, type Type } from "./arguments.js";
import { MerelError, messageOf } from "./error.js";
import type { DataFile, Rules, Variant } from "./generated.js";
import { loaded, loadOnce } from "./loader.js";
import * as slots from "./slots.js";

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
  readonly start: string;
  readonly history: readonly string[];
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

/** From the JSON of a game that wasm/board.cpp writes. */
function boardFrom(json: string): Board {
  const { rules, ...game } = JSON.parse(json);
  return new Board({ ...slots.rulesFrom(rules), ...game });
}

/** By the module's number for each, as they have been met. */
const outcomes = new Map<number, Outcome>();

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
  // A member that begins with # would not work inside a Proxy. A function is one thing that no framework wraps or
  // copies, and each change is one assignment, so those who watch a board never see half of one.
  /** @internal */
  private game!: () => slots.Game;
  private readonly record: string;

  /** The one game or position in any text that `merel analyse` reads. `rules` apply where it names none. */
  static async fromRecord(text: string, rules: Partial<Rules> = {}): Promise<Board> {
    checkType("the record", "String", text);
    await loadOnce();
    checkType("the rules", "Object", rules);
    slots.chooseRules(slots.usualRules, rules);
    return boardFrom(loaded().instance.call("read", JSON.stringify(text)));
  }

  /** Takes a position, or options such as `toJSON()` gives. */
  constructor(options: string | BoardOptions = "") {
    if (typeof options === "string") {
      [this.rules, this.record] = [slots.usualRules, ""];
      this.become(slots.newGame(this.rules, options));
      return;
    }
    if (typeOf(options) !== "Object") refuse("a Board's argument", "a position or an object of options", options);
    const { start = "", history = [], record = "", ...rules } = options;
    checkType("start", "String", start);
    checkType("history", "Array", history);
    checkType("record", "String", record);
    [this.rules, this.record] = [slots.chooseRules(slots.usualRules, rules), record];
    let game = slots.newGame(this.rules, start);
    for (const [played, turn] of Array.from(history, turnText).entries()) {
      try {
        game = slots.after(game, turn);
      } catch (error) {
        throw new MerelError(`turn ${played + 1}: ${messageOf(error)}`);
      }
    }
    this.become(game);
  }

  /** A new object each time. */
  state(): State {
    return JSON.parse(loaded().instance.call("state", this.slot()));
  }

  fen(): string {
    return loaded().instance.call("position", this.slot(), false);
  }

  turn(): Side {
    return loaded().instance.direct._merel_is_whites_turn(this.slot()) ? "white" : "black";
  }

  legalMoves(): string[] {
    return slots.legalTurns(this.game());
  }

  history(): string[] {
    return slots.turnsOf(this.game()).map(slots.turnText);
  }

  /** The game, with the tags and comments of its record, and these tags besides. */
  pgn(tags: Readonly<Record<string, string>> = {}): string {
    checkType("the tags", "Object", tags);
    for (const [name, value] of Object.entries(tags)) checkType(`the tag ${name}`, "String", value);
    const record = this.record && JSON.stringify(this.record);
    return loaded().instance.call("pgn", this.slot(), record, Object.entries(tags).flat().map(oneLine));
  }

  /** Those of `pgn()`, such as `White`. */
  tags(): Record<string, string> {
    const lines = [...this.pgn().matchAll(/^\[(\w+) "(.*)"\]$/gm)];
    return Object.fromEntries(lines.map(([, name, value = ""]) => [name, value.replace(/\\(.)/g, "$1")]));
  }

  /** Null while play goes on. A game ends at its first draw, whatever was pushed after that. */
  outcome(): Outcome | null {
    const number = loaded().instance.direct._merel_outcome(this.slot());
    if (number === 0) return null;
    if (!outcomes.has(number)) {
      const { result, reason } = this.state();
      const winner = result === "1-0" ? "white" : result === "0-1" ? "black" : null;
      outcomes.set(number, { winner, reason: reason as Ending });
    }
    return { ...(outcomes.get(number) as Outcome) };
  }

  /** Plays any turn that is legal on the board, also after a draw, so that a record replays. */
  push(turn: Turn): this {
    return this.become(slots.after(this.game(), turnText(turn)));
  }

  /** Takes the last turn back and returns it; undefined at the set-up. */
  pop(): string | undefined {
    const game = this.game();
    if (!game.turns) return undefined;
    this.become(slots.before(game));
    return slots.turnText(game.turns.turn);
  }

  copy(): Board {
    const { rules, record } = this;
    const copy: Board = Object.assign(Object.create(Board.prototype), { rules, record });
    return copy.become(slots.copyOf(this.game()));
  }

  /** The same board under other rules. History up to a turn that they forbid is dropped. Another game starts anew. */
  withRules(changes: Partial<Rules>): Board {
    const slot = this.slot();
    checkType("the rules", "Object", changes);
    slots.chooseRules(this.game().rules, changes);
    return boardFrom(loaded().instance.call("with_chosen_rules", slot));
  }

  /** Those that an engine loads for a full search under these rules. */
  dataFiles(): DataFile[] {
    slots.chooseRules(this.rules);
    return loaded().instance.call("data_files").split(" ") as DataFile[];
  }

  toJSON(): Rules & { readonly start: string; readonly history: readonly string[]; readonly record?: string } {
    return { ...this.rules, start: this.start(), history: this.history(), ...(this.record && { record: this.record }) };
  }

  /** @internal The protocol's command for it. */
  positionCommand(): string {
    if (this.record) return `position record ${JSON.stringify(this.pgn())}`;
    return `position fen ${this.start()} moves ${this.history().join(" ")}`;
  }

  /** @internal */
  slot(): number {
    return slots.slotOf(this.game());
  }

  /** @internal */
  private become(game: slots.Game): this {
    this.game = () => game;
    return this;
  }

  private start(): string {
    return loaded().instance.call("position", this.slot(), true);
  }
}

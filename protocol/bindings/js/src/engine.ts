import type { Difficulty, Hint, MoveValue, Probe, Puzzle, ReviewRow, Value } from "./answers.js";
import { checkFields, checkType, oneLine, refuse, type Type } from "./arguments.js";
import { Board, type Turn } from "./board.js";
import { Driver } from "./driver.js";
import { MerelError } from "./error.js";
import type { Rules } from "./generated.js";
import { parseInfo, type Info } from "./info.js";
import { loadOnce } from "./loader.js";
import { assignments } from "./options.js";
import { openPocket } from "./pocket.js";
import type { PocketSource } from "./sources.js";
import type { Context } from "./thread.js";

export type Level = "easy" | "medium" | "hard" | "max";

/** The protocol's options, by their names there. A search takes the rules from its `Board`. */
export interface Options {
  Level?: Level;
  /** From 0 to 20. Below 20 it weakens the level `max`. */
  "Skill Level"?: number;
  Seed?: number;
  /** In MB, up to 1024. */
  Hash?: number;
  MultiPV?: number;
  /** A pocket file, or in Node the path of one or of a folder of solved tables. */
  TablePath?: string | PocketSource;
  [name: string]: string | number | boolean | PocketSource | undefined;
}

/** The words of `go`; times are in milliseconds. With none, a search takes about a second. */
export interface Limit {
  depth?: number;
  nodes?: number;
  movetime?: number;
  mate?: number;
  wtime?: number;
  btime?: number;
  winc?: number;
  binc?: number;
  movestogo?: number;
  /** Until `stop()`, or the next command. */
  infinite?: boolean;
  /** As `infinite`, until `send("ponderhit")` starts the clock. */
  ponder?: boolean;
  searchmoves?: readonly Turn[];
}

/** For one call. */
export interface Watch {
  /** An `AbortSignal`. It ends this call alone, begun or not, which then rejects with the signal's reason. */
  signal?: {
    readonly aborted: boolean;
    readonly reason?: unknown;
    addEventListener(type: "abort", listener: () => void): void;
    removeEventListener(type: "abort", listener: () => void): void;
  };
}

/** For one search, in place of the engine's own. */
export interface SearchOptions extends Watch, Pick<Options, "Level" | "Skill Level" | "Seed" | "MultiPV"> {
  onInfo?: (info: Info) => void;
}

export interface ReviewOptions extends Watch, Pick<Options, "MultiPV"> {
  onRow?: (row: ReviewRow) => void;
}

export interface SearchResult {
  /** Null if the game is over. */
  move: string | null;
  /** The reply that the engine expects. */
  ponder: string | null;
  /** The last report of each line, best first. */
  lines: Info[];
}

/** For each turn. With none, a review has the limits of `merel analyse`. */
export interface ReviewLimit extends Pick<Limit, "depth" | "nodes" | "movetime"> {
  /** Judges only the last turn. */
  last?: boolean;
}

export interface PuzzleOptions extends Partial<Rules>, Watch {
  difficulty?: Difficulty;
  goal?: Puzzle["goal"];
  /** Repeats the choice. */
  seed?: number;
}

const errorPrefix = "info string error: ";

const limitTypes: Record<keyof Limit, Type> = {
  depth: "Number",
  nodes: "Number",
  movetime: "Number",
  mate: "Number",
  wtime: "Number",
  btime: "Number",
  winc: "Number",
  binc: "Number",
  movestogo: "Number",
  infinite: "Boolean",
  ponder: "Boolean",
  searchmoves: "Array",
};

const reviewTypes: Record<keyof ReviewLimit, Type> = {
  last: "Boolean",
  depth: "Number",
  nodes: "Number",
  movetime: "Number",
};

const watchTypes: Record<keyof Watch, Type> = { signal: "AbortSignal" };

const searchOptionTypes: Record<keyof SearchOptions, Type> = {
  Level: "String",
  "Skill Level": "Number",
  Seed: "Number",
  MultiPV: "Number",
  onInfo: "Function",
  ...watchTypes,
};

const reviewOptionTypes: Record<keyof ReviewOptions, Type> = { MultiPV: "Number", onRow: "Function", ...watchTypes };

interface Following extends Watch {
  context?: Context;
  onLine?: (line: string) => void;
}

function commandLine(command: string, fields: object): string {
  const words = Object.entries(fields).flatMap(([word, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? [word] : [word, value].flat();
  });
  return [command, ...words].join(" ");
}

/** The protocol skips limits that it does not know, so none may reach it. */
function searchCommand(command: string, board: Board, limit: Limit): string {
  checkFields("limit", limitTypes, limit);
  const searchmoves = limit.searchmoves?.flatMap((turn) => board.copy().push(turn).history().slice(-1));
  return commandLine(command, { ...limit, searchmoves });
}

function contextOf(board: Board, options: Options = {}): Context {
  if (!(board instanceof Board)) refuse("the board", "a Board", board);
  return { rules: board.rules, position: board.positionCommand(), options: assignments(options) };
}

/** A `TablePath` that is no path, and the other options. */
function splitPocket(options: Options): [PocketSource | undefined, Options] {
  checkType("the options", "Object", options);
  const { TablePath, ...others } = options;
  return !TablePath || typeof TablePath === "string" ? [undefined, options] : [TablePath, others];
}

/** A loop of probes that are answered at once would keep all timers and input waiting. */
const breakMilliseconds = 20;
let nextBreak = 0;

/** Keeps a listener's exception from breaking the session, and still lets it be seen. */
function callListener<T>(listener: (value: T) => void, value: T): void {
  try {
    listener(value);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

/** Merel in a Worker. Commands run in the order of the calls, whether or not they are awaited. */
export class Engine {
  private constructor(
    // A function, since that is one thing that no framework puts inside a Proxy.
    private readonly driver: () => Driver,
    private readonly listeners: () => Set<(line: string) => void>,
  ) {}

  /** Also does `init()`. An idle engine does not keep Node alive. */
  static async start(options: Options = {}): Promise<Engine> {
    await loadOnce();
    const listeners = new Set<(line: string) => void>();
    const onLine = (line: string): void => listeners.forEach((listener) => callListener(listener, line));
    const [pocket, plain] = splitPocket(options);
    const presets = assignments(plain);
    const opened = pocket && (await openPocket(pocket));
    if (opened) presets.push(`TablePath value ${opened.path}`);
    const driver = await Driver.open({ presets, onLine });
    if (opened) driver.givePocket(opened.bytes);
    return new Engine(
      () => driver,
      () => listeners,
    );
  }

  /** Sends one or more lines of the protocol. */
  send(lines: string): void {
    checkType("the lines", "String", lines);
    this.driver().receive(`${lines}\n`);
  }

  /** Hears every line that the engine writes. Returns a function that ends that. */
  onLine(listener: (line: string) => void): () => void {
    checkType("the listener", "Function", listener);
    this.listeners().add(listener);
    return () => this.listeners().delete(listener);
  }

  /** Sends one line, and resolves to its reply. A refusal rejects with a `MerelError`. */
  async command(line: string, onLine?: (line: string) => void): Promise<string[]> {
    checkType("the line", "String", line);
    if (onLine !== undefined) checkType("onLine", "Function", onLine);
    return this.request(oneLine(line), { onLine });
  }

  /** Sets all or none. With a pocket file that has no path, they take effect only when this resolves. */
  async configure(options: Options): Promise<void> {
    const [pocket, plain] = splitPocket(options);
    const context = { options: assignments(plain) };
    const opened = pocket && (await openPocket(pocket));
    await Promise.all(context.options.map((assignment) => this.request(`setoption name ${assignment}`, { context })));
    if (!opened) return;
    this.driver().givePocket(opened.bytes);
    await this.command(`setoption name TablePath value ${opened.path}`);
  }

  /** Forgets earlier searches. */
  async newGame(): Promise<void> {
    await this.command("ucinewgame");
  }

  /** Looks for the best turn on the board as it is now, and leaves the board alone. */
  async search(board: Board, limit: Limit = {}, options: SearchOptions | SearchOptions["onInfo"] = {}): Promise<SearchResult> {
    if (typeof options === "function") options = { onInfo: options };
    checkFields("option", searchOptionTypes, options);
    const { onInfo, signal, ...own } = options;
    const lines: Info[] = [];
    const onLine = (line: string): void => {
      const info = parseInfo(line);
      if (!info) return;
      lines[info.multipv - 1] = info;
      onInfo?.(info);
    };
    const context = contextOf(board, own);
    const reply = (await this.request(searchCommand("go", board, limit), { context, signal, onLine })).at(-1) ?? "";
    const [, move = "none", , ponder = null] = reply.split(" ");
    return { move: move === "none" ? null : move, ponder, lines };
  }

  /** The value by the tables and what is built in; null if they do not have it. */
  async probe(board: Board): Promise<Probe | null> {
    const json = board instanceof Board && this.driver().probeAtOnce(board.slot());
    const value: Value = json ? JSON.parse(json) : await this.askObject(board, "probe value");
    if (json && performance.now() > nextBreak) {
      nextBreak = performance.now() + breakMilliseconds;
      // With nothing to stop, only a way to the engine's thread and back. A timer might be a test's fake.
      await this.command("stop");
    }
    const { result, exact, plies_to_mill, plies_to_end } = value;
    return result && { result, exact, plies_to_mill, plies_to_end, plies: plies_to_mill };
  }

  /** Likewise for every legal turn, best first. */
  async probeMoves(board: Board): Promise<MoveValue[]> {
    return (await this.askObject<{ moves: MoveValue[] }>(board, "probe moves")).moves;
  }

  /** The best turn, and why. `searchmoves` can only name the captures of one step. */
  async hint(board: Board, limit: Limit = {}, options: Watch = {}): Promise<Hint> {
    checkFields("option", watchTypes, options);
    return this.askObject(board, searchCommand("hint", board, limit), options);
  }

  /** Judges each turn of the board's game. After `stop()` it resolves to the rows so far. */
  async review(board: Board, limit: ReviewLimit = {}, options: ReviewOptions | ReviewOptions["onRow"] = {}): Promise<ReviewRow[]> {
    checkFields("limit", reviewTypes, limit);
    if (typeof options === "function") options = { onRow: options };
    checkFields("option", reviewOptionTypes, options);
    const { onRow, signal, ...own } = options;
    const rows: ReviewRow[] = [];
    const onLine = (line: string): void => {
      if (!line.startsWith("{")) return;
      const row: ReviewRow = JSON.parse(line);
      rows.push(row);
      onRow?.(row);
    };
    // `last` must be the first word.
    await this.request(commandLine("review", { last: false, ...limit }), { context: contextOf(board, own), signal, onLine });
    return rows;
  }

  /** A solved ending in which few turns reach the goal. */
  async puzzle(options: PuzzleOptions = {}): Promise<Puzzle> {
    checkType("the options", "Object", options);
    const { difficulty, goal, seed, signal, ...rules } = options;
    const types = { difficulty: "String", goal: "String", seed: "Number", ...watchTypes } as const;
    checkFields("option", types, { difficulty, goal, seed, signal });
    return this.askObject(new Board(rules), commandLine("puzzle", { difficulty, goal, seed }), { signal });
  }

  /** Ends every search and review that was asked for, begun or not. Each resolves to what it has so far. */
  stop(): void {
    this.driver().report("stop_searches");
  }

  /** Stops the search, rejects the waiting commands, and ends the Worker. */
  async quit(): Promise<void> {
    this.driver().report("abandon");
    await this.driver().closed;
  }

  private async askObject<Answer>(board: Board, line: string, { signal }: Watch = {}): Promise<Answer> {
    const reply = await this.request(line, { context: contextOf(board), signal });
    const answer: Answer | null = JSON.parse(reply.at(-1) ?? "");
    if (!answer) throw new MerelError("stopped before the network was loaded");
    return answer;
  }

  private async request(line: string, { context, signal, onLine }: Following): Promise<string[]> {
    if (signal?.aborted) throw signal.reason;
    const reply: string[] = [];
    let abort = (): void => undefined;
    try {
      await new Promise<void>((done, dropped) => {
        const hear = (text: string): void => {
          reply.push(text);
          if (onLine && !signal?.aborted) callListener(onLine, text);
        };
        const number = this.driver().receive(`${line}\n`, false, { context, line: hear, done, dropped });
        abort = () => {
          dropped(signal?.reason);
          this.driver().cancel(number);
        };
        signal?.addEventListener("abort", abort);
      });
    } finally {
      signal?.removeEventListener("abort", abort);
    }
    const refusal = reply.find((text) => text.startsWith(errorPrefix));
    if (refusal) throw new MerelError(refusal.slice(errorPrefix.length));
    return reply;
  }
}

// What analysis and exercises ask. It has engines of its own, so that it neither stops nor delays the game's.
import { Board, type Difficulty, type Engine, type Puzzle, type Result, type ReviewRow, type Rules } from "merel";

import type { Computer } from "./computer.js";

/** Each search is short, since in a page that is opened from a folder none can be stopped. */
const liveMilliseconds = [100, 200, 400, 800, 800, 800];

/** Beyond this, a score is a proof. */
export const provenScore = 3000;

/** A legal turn, for its player. */
export interface Rated {
  /** It begins with the turn. */
  line: string[];
  result: Result;
  /** In stones, unless `result` is proven. */
  estimate: number | null;
}

export const isMistake = ({ judgement }: ReviewRow): boolean => judgement === "mistake" || judgement === "blunder";

export class Coach {
  #engine: Promise<Engine> | undefined;
  /** Those that it has. */
  #tables: Blob | "" = "";

  constructor(private readonly computer: Computer) {}

  /** In an engine that ends with it, so that the board can be explored meanwhile. */
  async review(board: Board, onRow: (row: ReviewRow) => void, signal: AbortSignal): Promise<void> {
    await this.computer.loadData(board, signal);
    const engine = await this.computer.startEngine({ TablePath: this.computer.tables });
    signal.onabort = () => void engine.quit();
    try {
      if (!signal.aborted) await engine.review(board, {}, onRow);
    } finally {
      await engine.quit();
    }
  }

  /** Every legal turn, best first, and again after each deeper look. */
  async rate(board: Board, onRated: (turns: Rated[]) => void, signal: AbortSignal): Promise<void> {
    const engine = await this.#ready(board, signal);
    // A game that Merel only estimates has no exact values, and no proofs.
    const values = await engine.probeMoves(board).catch(() => null);
    for (const movetime of liveMilliseconds) {
      if (signal.aborted) return;
      const { lines } = await engine.search(board, { movetime }, { MultiPV: board.legalMoves().length, signal });
      const turns = lines.map(({ pv, cp, wdl: [win = 0, , loss = 0] = [] }): Rated => {
        const known = values?.find(({ move }) => move === pv[0])?.result;
        const result = known ?? (win >= 500 ? "win" : loss >= 500 ? "loss" : "draw");
        const score = cp ?? (result === "win" ? Infinity : -Infinity);
        const isProven = known || (values && Math.abs(score) > provenScore);
        return { line: pv, result, estimate: isProven ? null : Math.max(-10, Math.min(score / 100, 10)) };
      });
      if (!signal.aborted) onRated(turns);
    }
  }

  async judgeLastTurn(board: Board, signal: AbortSignal): Promise<ReviewRow | undefined> {
    const engine = await this.#ready(board, signal);
    const [row] = await engine.review(board, { last: true }, { signal });
    return row;
  }

  async puzzle(rules: Rules, difficulty: Difficulty, signal: AbortSignal): Promise<Puzzle> {
    const engine = await this.#ready(new Board(rules), signal);
    return engine.puzzle({ ...rules, difficulty, seed: 1 + Math.floor(Math.random() * 1e9), signal });
  }

  async #ready(board: Board, signal: AbortSignal): Promise<Engine> {
    await this.computer.loadData(board, signal);
    const engine = await (this.#engine ??= this.computer.startEngine({ UCI_ShowWDL: true }));
    if (this.#tables !== this.computer.tables) await engine.configure({ TablePath: (this.#tables = this.computer.tables) });
    signal.throwIfAborted();
    return engine;
  }
}

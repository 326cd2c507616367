// The analysis board: a game with its review, and any line that is tried from it.
import { Board, type Move, type ReviewRow, type Side } from "merel";

import { isMistake, type Coach, type Rated } from "./coach.js";
import { nameOf, other, sides } from "./players.js";
import { Table } from "./table.js";

export class Analysis extends Table {
  /** The game's. */
  readonly turns: readonly string[];
  /** Of the turns that are judged so far. */
  readonly rows: ReviewRow[] = [];
  /** The game's turns, or some of them and a variation. */
  line: readonly string[];
  /** How many of `line` are on the board. */
  ply = 0;
  /** The legal turns on the board, once the engine has looked. */
  rated: Rated[] = [];
  /** Why the review ended early. */
  reviewFailure = "";

  #review = new AbortController();
  #tags: Record<string, string>;
  #firstMover: Side;

  /** `ownSides` are those whose mistakes can be retried. */
  constructor(
    readonly game: Board,
    private readonly coach: Coach,
    onChange: (table: Table) => void,
    private readonly ownSides: readonly Side[] = sides,
  ) {
    super(onChange);
    this.line = this.turns = game.history();
    this.#tags = game.tags();
    this.board = this.boardAfter([]);
    this.#firstMover = this.board.turn();
    const onRow = (row: ReviewRow): void => {
      this.rows.push(row);
      onChange(this);
    };
    if (this.turns.length === 0) return;
    coach.review(game, onRow, this.#review.signal).catch(({ message }: Error) => {
      this.reviewFailure = message;
      onChange(this);
    });
  }

  get personToMove(): boolean {
    return !this.board.outcome();
  }

  /** How many turns of `line` are the game's. */
  get fork(): number {
    const at = this.line.findIndex((turn, index) => turn !== this.turns[index]);
    return at < 0 ? this.line.length : at;
  }

  /** Of the last turn on the board, if that is the game's. */
  get row(): ReviewRow | undefined {
    return this.ply <= this.fork ? this.rows[this.ply - 1] : undefined;
  }

  get faults(): ReviewRow[] {
    return this.rows.filter(({ judgement }) => judgement);
  }

  /** From the one on the board, if that is one. */
  get ownMistakes(): ReviewRow[] {
    const all = this.rows.filter((row) => isMistake(row) && this.ownSides.includes(this.moverOf(row.ply)));
    const first = all.find((row) => row === this.row);
    if (!first) return all;
    return all.filter(({ ply }) => ply >= first.ply && this.moverOf(ply) === this.moverOf(first.ply));
  }

  /** Of the turn with this number, from 1. */
  moverOf(ply: number): Side {
    return ply % 2 === 1 ? this.#firstMover : other(this.#firstMover);
  }

  playerName(side: Side): string {
    const name = this.#tags[side === "white" ? "White" : "Black"] ?? "";
    return /[^?\s]/.test(name) ? name : nameOf(side);
  }

  boardAfter(history: readonly string[]): Board {
    return new Board({ ...this.game.toJSON(), history });
  }

  go(ply: number, line = this.line): void {
    this.line = line.every((turn, at) => turn === this.turns[at]) ? this.turns : line;
    this.ply = ply;
    this.rated = [];
    const board = this.boardAfter(line.slice(0, ply));
    this.setBoard(board);
    const onRated = (turns: Rated[]): void => {
      this.rated = turns;
      this.onChange(this);
    };
    if (!board.outcome()) void this.ask((signal) => this.coach.rate(board, onRated, signal));
  }

  /** Going back to where a variation began returns to the game. */
  step(plies: number): void {
    const ply = this.ply + plies;
    if (ply >= 0 && ply <= this.line.length) this.go(ply, plies < 0 && ply <= this.fork ? this.turns : this.line);
  }

  /** Plays the first of `turns` after so many plies; the rest can be stepped through. */
  enter(ply: number, turns: readonly string[]): void {
    this.go(ply + 1, [...this.line.slice(0, ply), ...turns]);
  }

  /** After the last comes the first. */
  goToNextFault(): void {
    const fault = this.faults.find(({ ply }) => ply > Math.min(this.ply, this.fork)) ?? this.faults[0];
    if (fault) this.go(fault.ply, this.turns);
  }

  close(): void {
    this.#review.abort();
  }

  protected play({ move }: Move): void {
    if (move === this.line[this.ply]) this.step(1);
    else this.enter(this.ply, [move]);
  }
}

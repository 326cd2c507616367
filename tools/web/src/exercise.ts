// Positions in which a good turn is to be found: puzzles, or the mistakes of a game.
import { Board, type Difficulty, type Move, type Rules, type Side } from "merel";

import type { Analysis } from "./analysis.js";
import { isMistake, type Coach } from "./coach.js";
import { inPageColours, nameOf } from "./players.js";
import { Table } from "./table.js";

export interface Task {
  board: Board;
  title: string;
  question: string;
  /** Without them, any turn is right that a review does not call a mistake. */
  solutions?: readonly string[];
  /** It begins with a right turn. */
  line: readonly string[];
  explanation: string;
}

/** Gives the task with this number, from 0, or null after the last. */
type Tasks = (index: number, signal: AbortSignal) => Promise<Task | null>;

export function puzzles(coach: Coach, rules: Rules, difficulty: Difficulty): Tasks {
  return async (index, signal) => {
    const puzzle = await coach.puzzle(rules, difficulty, signal);
    const board = new Board({ ...rules, start: puzzle.position });
    const [question, explanation] = [inPageColours(puzzle.task, board), inPageColours(puzzle.explanation, board)];
    return { ...puzzle, board, title: `Puzzle ${index + 1}`, question, explanation };
  };
}

export function mistakesOf(analysis: Analysis): Tasks {
  const rows = analysis.ownMistakes;
  return async (index) => {
    const row = rows[index];
    if (!row) return null;
    const board = analysis.boardAfter(analysis.turns.slice(0, row.ply - 1));
    return {
      board,
      title: `Mistake ${index + 1} of ${rows.length}`,
      question: `${nameOf(board.turn())} played ${row.played}. Find a better turn.`,
      line: row.missed ?? row.pv,
      explanation: `In the game, ${row.played} was a ${row.judgement}. ${inPageColours(row.reason ?? "", board)}`,
    };
  };
}

export class Exercise extends Table {
  task: Task | null = null;
  stage: "finding" | "asking" | "judging" | "wrong" | "right" | "shown" | "finished" = "finding";
  /** Why the turn on the board is wrong. */
  refutation = "";
  /** How many tasks have been set, and how many were solved at the first try. */
  count = 0;
  solved = 0;

  #isFirstTry = true;

  /** `board` is shown until there is a task. */
  constructor(
    board: Board,
    private readonly tasks: Tasks,
    private readonly coach: Coach,
    onChange: (table: Table) => void,
  ) {
    super(onChange);
    this.board = board;
  }

  get personToMove(): boolean {
    return this.stage === "asking";
  }

  get canUndo(): boolean {
    return this.millStep !== null || ["wrong", "right", "shown"].includes(this.stage);
  }

  playerName(side: Side): string {
    return nameOf(side);
  }

  async next(): Promise<void> {
    this.task = null;
    this.#enter("finding", this.board);
    const task = await this.ask((signal) => this.tasks(this.count, signal));
    if (task === undefined) return;
    this.task = task;
    this.#isFirstTry = true;
    if (task) ++this.count;
    this.#enter(task ? "asking" : "finished", task?.board ?? this.board);
  }

  /** A wrong turn stays on the board to be looked at, until the next tap. */
  override choose(point: string): void {
    if (this.stage === "wrong") this.undo();
    else super.choose(point);
  }

  undo(): void {
    if (this.task) this.#enter("asking", this.task.board);
  }

  showSolution(): void {
    const turn = this.task?.line[0];
    this.#isFirstTry = false;
    if (this.task && turn) this.#enter("shown", this.task.board.copy().push(turn));
  }

  protected async play(move: Move): Promise<void> {
    const board = this.board.copy().push(move);
    const isSolution = this.task?.solutions?.includes(move.move);
    this.#enter("judging", board);
    const row = isSolution ? null : await this.ask((signal) => this.coach.judgeLastTurn(board, signal));
    if (row === undefined) return;
    const isRight = isSolution ?? (!!row && !isMistake(row));
    if (isRight && this.#isFirstTry) ++this.solved;
    this.#isFirstTry = false;
    // A reason ends with the better turn, which would give the answer away.
    this.refutation = inPageColours(row?.reason?.replace(/\s*Better is .*/, "") ?? "", board);
    this.#enter(isRight ? "right" : "wrong", board);
  }

  #enter(stage: Exercise["stage"], board: Board): void {
    this.stage = stage;
    this.setBoard(board);
  }
}

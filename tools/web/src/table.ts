// A board on which a person makes turns, and about which the engine is asked.
import type { Board, Side } from "merel";
import { TurnInput } from "merel/board";

export abstract class Table extends TurnInput {
  /** A remark on the last thing that was tried. */
  note = "";
  /** Why the engine gave no answer on this turn. */
  failure: Error | null = null;

  /** Aborted when what the engine was asked no longer fits the board. */
  protected question = new AbortController();

  constructor(protected readonly onChange: (table: Table) => void) {
    super();
  }

  abstract playerName(side: Side): string;

  remark(note: string): void {
    this.note = note;
    this.onChange(this);
  }

  dropQuestion(): void {
    this.question.abort();
    this.question = new AbortController();
    this.failure = null;
  }

  protected override setBoard(board: Board): void {
    this.dropQuestion();
    super.setBoard(board);
  }

  /** The engine's answer; undefined if it failed, or if the board has changed since. */
  protected async ask<Answer>(work: (signal: AbortSignal) => Promise<Answer>): Promise<Answer | undefined> {
    const { signal } = this.question;
    try {
      const answer = await work(signal);
      return signal.aborted ? undefined : answer;
    } catch (error) {
      if (!signal.aborted) this.failure = error as Error;
      this.onChange(this);
      return undefined;
    }
  }
}

// The game that is being played.
import { Board, type Hint, type Level, type Move, type Point, type Rules, type Side } from "merel";

import type { Computer } from "./computer.js";
import { isComputer, other, playerName, type Players } from "./players.js";
import type { SavedGame } from "./saved-game.js";
import { Table } from "./table.js";

/** So that the eye can follow the computer's turn, and then its capture. */
const pauseMilliseconds = 650;

/** The tab in which a turn was made plays the reply, unless it takes this long: then it has been closed. */
const otherTabMilliseconds = 5000;

const pause = (milliseconds = pauseMilliseconds): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Game extends Table {
  /**
   * Every turn since the start. Its rules have flying on, since that allows the turns of either kind of game. Without
   * flying, the history of `board` goes back only to the last flight.
   */
  record!: Board;
  /** The switch. A finished game keeps the rules that it ended under. */
  flying!: boolean;
  players!: Players;
  /** It only points: no stone is lifted or moved but by the player. */
  hint: (Move & Pick<Hint, "reason">) | "thinking" | null = null;

  constructor(
    saved: SavedGame,
    readonly computer: Computer,
    onChange: (table: Table) => void,
  ) {
    super(onChange);
    this.#load(saved);
    this.#resumeTurn(saved.note);
  }

  get saved(): SavedGame {
    const { record, board, flying, players, lifted, millStep, firstCapture } = this;
    return { board: record, flying: board.rules.flying, flyingSwitch: flying, players, lifted, millStep, firstCapture };
  }

  /** Whether a new game would throw away a person's turns. */
  get underWay(): boolean {
    return !this.board.outcome() && this.canUndo;
  }

  get computerToMove(): boolean {
    return !this.board.outcome() && isComputer(this.players, this.board.turn());
  }

  get personToMove(): boolean {
    return !this.board.outcome() && !this.computerToMove;
  }

  get canUndo(): boolean {
    return (this.personToMove && this.millStep !== null) || this.record.history().length >= this.#pliesToUndo;
  }

  /** Back to before the person's last turn. */
  get #pliesToUndo(): number {
    return isComputer(this.players, other(this.board.turn())) ? 2 : 1;
  }

  playerName(side: Side): string {
    return playerName(this.players, side);
  }

  override putBack(): void {
    // A hint may have been for that mill alone.
    if (this.personToMove && this.millStep) this.#beginTurn();
    else super.putBack();
  }

  undo(): void {
    if (!this.canUndo) return;
    if (this.personToMove && this.millStep) return this.putBack();
    for (let plies = this.#pliesToUndo; plies > 0; --plies) this.record.pop();
    this.#beginTurn(this.#setFlying(this.flying));
  }

  toggleFlying(): void {
    if (this.board.outcome()) {
      this.flying = !this.flying;
      return this.#beginTurn(`Flying is ${this.flying ? "on" : "off"} for the next game.`);
    }
    if (!this.millStep) this.lifted = null;
    const refusal = this.#setFlying(!this.flying);
    this.#resumeTurn(refusal ?? (this.flying ? "Flying is on: three stones may jump anywhere." : "Flying is off."));
  }

  start(players: Players, rules: Partial<Rules> = {}): void {
    this.players = players;
    this.record = new Board({ ...this.record.rules, ...rules });
    this.#beginTurn(this.#setFlying(this.flying));
  }

  /** Takes over the game as another tab has left it. */
  follow(saved: SavedGame): void {
    this.#load(saved);
    this.#resumeTurn(saved.note, otherTabMilliseconds);
  }

  rematch(): void {
    this.start({ ...this.players, ownColour: this.players.ownColour === "blue" ? "white" : "blue" });
  }

  async showHint(): Promise<void> {
    if (!this.personToMove) return;
    if (this.hint) {
      this.computer.retry();
      return this.remark("");
    }
    const { question } = this;
    this.hint = "thinking";
    this.firstCapture = null; // the hint names both stones
    this.failure = null;
    this.remark("");
    const hint = await this.ask((signal) => this.computer.hint(this.board, this.#openTurns, signal));
    if (question.signal.aborted) return;
    this.hint = hint ?? null;
    this.remark("");
  }

  override dropQuestion(): void {
    super.dropQuestion();
    this.hint = null;
  }

  protected override closeMill(point: Point): void {
    const { hint, lifted } = this;
    if (hint === "thinking" || hint?.from !== lifted || hint.to !== point) this.dropQuestion();
    super.closeMill(point);
  }

  /** A lifted stone binds nobody, but a closed mill does. */
  get #openTurns(): readonly Move[] {
    return this.millStep ? this.steps : this.board.state().moves;
  }

  #load({ board, flying, flyingSwitch, players, lifted, millStep, firstCapture }: SavedGame): void {
    this.record = board.withRules({ flying: true });
    this.flying = flyingSwitch;
    this.players = players;
    [this.lifted, this.millStep, this.firstCapture] = [lifted, millStep, firstCapture];
    this.#setUpBoard(flying);
  }

  #setUpBoard(flying: boolean): void {
    const board = this.record.withRules({ flying });
    // Only the record sees a repetition that spans a flight.
    this.board = this.record.outcome() && !board.outcome() ? this.record.copy() : board;
  }

  /** In a game that goes on. The switch never decides a game: if it would, this says why it is on. */
  #setFlying(flying: boolean): string | undefined {
    this.flying = flying || this.record.withRules({ flying }).outcome() !== null;
    this.#setUpBoard(this.flying);
    return this.flying === flying ? undefined : "Flying must be on here, or no stone could move.";
  }

  protected play(move: Move): void {
    this.record.push(move);
    this.#setUpBoard(this.flying);
    this.#beginTurn();
  }

  #beginTurn(note = ""): void {
    this.lifted = this.millStep = this.firstCapture = null;
    this.#resumeTurn(note);
  }

  /** Keeps the part of the turn that has been chosen, if the rules allow it. */
  #resumeTurn(note = "", waitMilliseconds = 0): void {
    const isOpen = this.choices.some(({ capture }) => capture || !this.millStep);
    if (!isOpen) this.lifted = this.millStep = this.firstCapture = null;
    this.dropQuestion();
    this.remark(note);
    const { opponent } = this.players;
    if (this.computerToMove && opponent !== "friend") void this.#playComputer(opponent, waitMilliseconds);
  }

  async #playComputer(level: Level, waitMilliseconds: number): Promise<void> {
    const { signal } = this.question;
    if (waitMilliseconds > 0) await pause(waitMilliseconds);
    if (signal.aborted) return;
    const choice = this.ask(() => this.computer.choose(this.board, this.#openTurns, level, signal));
    const [move] = await Promise.all([choice, pause()]);
    if (!move || signal.aborted) return;
    if (move.capture && !this.millStep) {
      [this.lifted, this.millStep] = [move.from, move.to];
      this.onChange(this);
      await pause();
    }
    if (!signal.aborted) this.play(move);
  }
}

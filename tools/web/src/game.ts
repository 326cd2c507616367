// What the players do. Every legal turn, mill and result comes from the package's Board.
import { Board, type Level, type Move, type Point, type Rules } from "merel";

import type { Computer } from "./computer.js";
import { isComputer, other, type Players } from "./players.js";
import type { SavedGame } from "./saved-game.js";

/** So that the eye can follow the computer's turn, and then its capture. */
const pauseMilliseconds = 650;

/** The tab in which a turn was made plays the reply, unless it takes this long: then it has been closed. */
const otherTabMilliseconds = 5000;

const pause = (milliseconds = pauseMilliseconds): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Game {
  /** Every turn since the start. Its rules have flying on, since that allows the turns of either kind of game. */
  record!: Board;
  /** The position under the rules in force. Without flying, its history goes back only to the last flight. */
  board!: Board;
  /** The switch. A finished game keeps the rules that it ended under. */
  flying!: boolean;
  players!: Players;
  /** The stone that is lifted, or that has made `millStep`. */
  lifted: Point | null = null;
  /** Where the turn in progress has closed a mill. It is played once a stone is taken. */
  millStep: Point | null = null;
  /** It only points: no stone is lifted or moved but by the player. */
  hint: Move | "thinking" | null = null;
  /** A remark on the last thing that was tried. */
  note = "";
  /** Why the engine gave no answer on this turn. */
  failure: Error | null = null;

  /** Aborted when what the engine was asked no longer fits the board. */
  #question = new AbortController();

  constructor(
    saved: SavedGame,
    readonly computer: Computer,
    private readonly onChange: (game: Game) => void,
  ) {
    this.#load(saved);
    this.#resumeTurn(saved.note);
  }

  get saved(): SavedGame {
    const { record, board, flying, players, lifted, millStep } = this;
    return { board: record, flying: board.rules.flying, flyingSwitch: flying, players, lifted, millStep };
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

  /** The legal turns that agree with what has been chosen so far. */
  get choices(): Move[] {
    const { lifted, millStep } = this;
    return this.board.state().moves.filter(({ from, to }) => from === lifted && (!millStep || to === millStep));
  }

  /** In Lasker Morris, both this and `canLift` may hold. */
  get canPlace(): boolean {
    return this.board.state().moves.some(({ from }) => from === null);
  }

  get canLift(): boolean {
    return this.board.state().moves.some(({ from }) => from !== null);
  }

  get canUndo(): boolean {
    return (this.personToMove && this.millStep !== null) || this.record.history().length >= this.#pliesToUndo;
  }

  /** Back to before the person's last turn. */
  get #pliesToUndo(): number {
    return isComputer(this.players, other(this.board.turn())) ? 2 : 1;
  }

  choose(point: Point): void {
    if (!this.personToMove) return;
    if (point === (this.millStep ?? this.lifted)) return this.putBack();
    const { moves, stones, turn } = this.board.state();
    const move = this.choices.find(({ to, capture }) => point === (this.millStep ? capture : to));
    if (move && (this.millStep || !move.capture)) return this.#play(move);
    if (move) {
      this.millStep = point;
      if (!this.#hintLeadsHere()) this.#dropQuestion();
      this.remark("");
    } else if (this.millStep) {
      this.remark(stones[other(turn)].includes(point) ? "That stone is safe in a mill." : "Take an opposing stone.");
    } else if (moves.some(({ from }) => from === point)) {
      this.lifted = point;
      this.remark("");
    } else if (this.canLift && stones[turn].includes(point)) {
      this.remark("That stone has nowhere to go.");
    } else if (this.lifted) {
      this.remark(`It cannot go there.${this.canPlace ? " To place a stone, first put this one back." : ""}`);
    } else {
      this.remark(this.canPlace ? "That point is taken." : "First lift one of your own stones.");
    }
  }

  remark(note: string): void {
    this.note = note;
    this.onChange(this);
  }

  /** Takes back the part of a turn that has been chosen. */
  putBack(): void {
    if (!this.personToMove) return;
    // A hint may have been for that mill alone.
    if (this.millStep) return this.#beginTurn();
    this.lifted = null;
    this.remark("");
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
      this.computer.awaited?.retry();
      return this.remark("");
    }
    const { signal } = this.#question;
    this.hint = "thinking";
    this.failure = null;
    this.remark("");
    const move = await this.#ask("max");
    if (signal.aborted) return;
    this.hint = move ?? null;
    this.remark("");
  }

  #hintLeadsHere(): boolean {
    const { hint } = this;
    return hint !== "thinking" && this.choices.some(({ move }) => move === hint?.move);
  }

  #load({ board, flying, flyingSwitch, players, lifted, millStep }: SavedGame): void {
    this.record = board.withRules({ flying: true });
    this.flying = flyingSwitch;
    this.players = players;
    [this.lifted, this.millStep] = [lifted, millStep];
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

  #play(move: Move): void {
    this.record.push(move);
    this.#setUpBoard(this.flying);
    this.#beginTurn();
  }

  #beginTurn(note = ""): void {
    this.lifted = this.millStep = null;
    this.#resumeTurn(note);
  }

  /** Keeps the part of the turn that has been chosen, if the rules allow it. */
  #resumeTurn(note = "", waitMilliseconds = 0): void {
    if (!this.choices.some(({ capture }) => capture || !this.millStep)) this.lifted = this.millStep = null;
    this.#dropQuestion();
    this.remark(note);
    const { opponent } = this.players;
    if (this.computerToMove && opponent !== "friend") void this.#playComputer(opponent, waitMilliseconds);
  }

  #dropQuestion(): void {
    this.#question.abort();
    this.#question = new AbortController();
    this.hint = this.failure = null;
  }

  async #playComputer(level: Level, waitMilliseconds: number): Promise<void> {
    const { signal } = this.#question;
    if (waitMilliseconds > 0) await pause(waitMilliseconds);
    if (signal.aborted) return;
    const [move] = await Promise.all([this.#ask(level), pause()]);
    if (!move || signal.aborted) return;
    if (move.capture && !this.millStep) {
      [this.lifted, this.millStep] = [move.from, move.to];
      this.onChange(this);
      await pause();
    }
    if (!signal.aborted) this.#play(move);
  }

  /** A lifted stone binds nobody, but a closed mill does. */
  async #ask(level: Level): Promise<Move | undefined> {
    const { signal } = this.#question;
    const choices = this.millStep ? this.choices : this.board.state().moves;
    try {
      return await this.computer.choose(this.board, choices, level, signal);
    } catch (error) {
      if (!signal.aborted) this.failure = error as Error;
      this.onChange(this);
      return undefined;
    }
  }
}

// What the players do. Every legal turn, mill and result comes from the package's Board.
import { Board, type Engine, type Level, type Limit, type Move, type Point, type Rules } from "merel";

import { isComputer, other, type Players } from "./players.js";
import type { SavedGame } from "./saved-game.js";

const thinkMilliseconds = 1000;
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
  hint: Move | "thinking" | null = null;
  /** A remark on the last thing that was tried. */
  note = "";

  /** Counts changes of the board, so that a late answer from the engine is dropped. */
  #revision = 0;

  constructor(
    saved: SavedGame,
    private readonly engine: Engine,
    private readonly onChange: (game: Game) => void,
  ) {
    this.#load(saved);
    this.#beginTurn(saved.note);
  }

  get saved(): SavedGame {
    return { board: this.record, flying: this.board.rules.flying, flyingSwitch: this.flying, players: this.players };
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
    this.note = "";
    if (move && (this.millStep || !move.capture)) return this.#play(move);
    if (move) {
      this.millStep = point;
    } else if (this.millStep) {
      this.note = stones[other(turn)].includes(point) ? "That stone is safe in a mill." : "Take an opposing stone.";
    } else if (moves.some(({ from }) => from === point)) {
      this.lifted = point;
    } else if (this.canLift && stones[turn].includes(point)) {
      this.note = "That stone has nowhere to go.";
    } else if (this.lifted) {
      this.note = `It cannot go there.${this.canPlace ? " To place a stone, first put this one back." : ""}`;
    } else {
      this.note = this.canPlace ? "That point is taken." : "First lift one of your own stones.";
    }
    this.onChange(this);
  }

  /** Takes back the part of a turn that has been chosen. */
  putBack(): void {
    if (this.personToMove) this.#beginTurn();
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
    const refusal = this.#setFlying(!this.flying);
    this.#beginTurn(refusal ?? (this.flying ? "Flying is on: three stones may jump anywhere." : "Flying is off."));
  }

  start(players: Players, rules: Partial<Rules> = {}): void {
    this.players = players;
    this.record = new Board({ ...this.record.rules, ...rules });
    this.#beginTurn(this.#setFlying(this.flying));
  }

  /** Takes over the game as another tab has left it. */
  follow(saved: SavedGame): void {
    this.#load(saved);
    this.#beginTurn(saved.note, otherTabMilliseconds);
  }

  rematch(): void {
    this.start({ ...this.players, ownColour: this.players.ownColour === "blue" ? "white" : "blue" });
  }

  async showHint(): Promise<void> {
    if (!this.personToMove || this.hint === "thinking") return;
    const revision = this.#revision;
    this.hint = "thinking";
    this.note = "";
    this.onChange(this);
    const searchmoves = this.millStep ? this.choices.map(({ move }) => move) : undefined;
    const move = await this.#think("max", { searchmoves });
    if (revision !== this.#revision) return;
    this.hint = move ?? null;
    if (move && !this.millStep) this.lifted = move.from;
    this.onChange(this);
  }

  #load({ board, flying, flyingSwitch, players }: SavedGame): void {
    this.record = board.withRules({ flying: true });
    this.flying = flyingSwitch;
    this.players = players;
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

  #beginTurn(note = "", waitMilliseconds = 0): void {
    ++this.#revision;
    this.engine.stop();
    this.lifted = this.millStep = this.hint = null;
    this.note = note;
    this.onChange(this);
    const { opponent } = this.players;
    if (this.computerToMove && opponent !== "friend") void this.#playComputer(opponent, waitMilliseconds);
  }

  async #playComputer(level: Level, waitMilliseconds: number): Promise<void> {
    const revision = this.#revision;
    if (waitMilliseconds > 0) await pause(waitMilliseconds);
    if (revision !== this.#revision) return;
    const [move] = await Promise.all([this.#think(level), pause()]);
    if (!move || revision !== this.#revision) return;
    if (move.capture) {
      [this.lifted, this.millStep] = [move.from, move.to];
      this.onChange(this);
      await pause();
    }
    if (revision === this.#revision) this.#play(move);
  }

  async #think(level: Level, limit: Limit = {}): Promise<Move | undefined> {
    const { moves } = this.board.state();
    // Without a seed, `max` would play the same game every time.
    const [, { move: best }] = await Promise.all([
      this.engine.configure({ Level: level, Seed: 1 + Math.floor(Math.random() * 1e9) }),
      this.engine.search(this.board, { movetime: thinkMilliseconds, ...limit }),
    ]);
    return moves.find(({ move }) => move === best);
  }
}

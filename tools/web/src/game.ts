// What the players do. Every legal turn, mill and result comes from the package's Board.
import { Board, type Engine, type Level, type Limit, type Move, type Point } from "merel";

import { isComputer, other, type Players } from "./players.js";
import type { SavedGame } from "./saved-game.js";

const thinkMilliseconds = 1000;
/** So that the eye can follow the computer's turn, and then its capture. */
const pauseMilliseconds = 650;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, pauseMilliseconds));

export class Game {
  board: Board;
  players: Players;
  /** The stone that is lifted, or that has made `millStep`. */
  lifted: Point | null = null;
  /** Where the turn in progress has closed a mill. It is played once a stone is taken. */
  millStep: Point | null = null;
  hint: Move | "thinking" | null = null;
  /** A remark on the last thing that was tried. */
  note: string;

  /** Counts changes of the board, so that a late answer from the engine is dropped. */
  #revision = 0;

  constructor(
    saved: SavedGame,
    private readonly engine: Engine,
    private readonly onChange: (game: Game) => void,
  ) {
    this.board = saved.board;
    this.players = saved.players;
    this.note = saved.note ?? "";
    this.#beginTurn(this.note);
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

  get canUndo(): boolean {
    return (this.personToMove && this.millStep !== null) || this.board.history().length >= this.#pliesToUndo;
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
    } else if (moves[0]?.from === null) {
      this.note = "That point is taken.";
    } else if (stones[turn].includes(point)) {
      this.note = "That stone has nowhere to go.";
    } else {
      this.note = this.lifted ? "It cannot go there." : "First lift one of your own stones.";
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
    for (let plies = this.#pliesToUndo; plies > 0; --plies) this.board.pop();
    this.#beginTurn();
  }

  toggleFlying(): void {
    const plies = this.board.history().length;
    this.board = this.board.withRules({ flying: !this.board.rules.flying });
    const lost = this.board.history().length < plies ? " Earlier flights cannot be undone." : "";
    this.#beginTurn(
      this.board.rules.flying ? "Flying is on: three stones may jump anywhere." : `Flying is off.${lost}`,
    );
  }

  start(players: Players): void {
    this.players = players;
    this.board = new Board(this.board.rules);
    this.#beginTurn();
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

  #play(move: Move): void {
    this.board.push(move);
    this.#beginTurn();
  }

  #beginTurn(note = ""): void {
    ++this.#revision;
    this.engine.stop();
    this.lifted = this.millStep = this.hint = null;
    this.note = note;
    this.onChange(this);
    if (this.computerToMove && this.players.opponent !== "friend") void this.#playComputer(this.players.opponent);
  }

  async #playComputer(level: Level): Promise<void> {
    const revision = this.#revision;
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

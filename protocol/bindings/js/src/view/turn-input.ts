// A person's turn, point by point. Every legal turn and mill comes from the Board.
import type { Board, Move, Point } from "../board.js";

/** The stones that a turn takes, but for one that is gone already. */
export function victimsOf({ capture, second_capture: second }: Move, gone: Point | null = null): Point[] {
  return [capture, second].filter((point): point is Point => Boolean(point) && point !== gone);
}

export abstract class TurnInput {
  /** The position under the rules in force. */
  board!: Board;
  /** The stone that is lifted, or that has made `millStep`. */
  lifted: Point | null = null;
  /** Where the turn in progress has closed a mill. It is played once a stone is taken. */
  millStep: Point | null = null;
  /** The stone that it has taken so far, if it takes two. */
  firstCapture: Point | null = null;

  abstract get personToMove(): boolean;
  /** After each change, with why what was tried is not allowed, or "". */
  abstract remark(note: string): void;
  protected abstract play(move: Move): void;

  /** Another position, with no turn begun. */
  protected setBoard(board: Board): void {
    this.board = board;
    this.lifted = this.millStep = this.firstCapture = null;
    this.remark("");
  }

  /** The legal turns that agree with what has been chosen so far. */
  get choices(): Move[] {
    const { firstCapture } = this;
    return this.steps.filter((move) => !firstCapture || victimsOf(move).includes(firstCapture));
  }

  /** The same, whatever they take. */
  get steps(): Move[] {
    const { lifted, millStep } = this;
    return this.board.state().moves.filter(({ from, to }) => from === lifted && (!millStep || to === millStep));
  }

  /** Why a slide is missing from the turns, if one is. */
  get banNote(): string {
    const { barred, turn } = this.board.state();
    const ban = barred?.[turn];
    return ban ? `${ban.from} has just closed a mill, so it may not run straight back to ${ban.to}.` : "";
  }

  /** In Lasker Morris, both this and `canLift` may hold. */
  get canPlace(): boolean {
    return this.board.state().moves.some(({ from }) => from === null);
  }

  get canLift(): boolean {
    return this.board.state().moves.some(({ from }) => from !== null);
  }

  choose(point: Point): void {
    if (!this.personToMove) return;
    if (point === (this.millStep ?? this.lifted)) return this.putBack();
    const { moves, stones, turn, barred } = this.board.state();
    const { millStep, firstCapture } = this;
    const ban = barred?.[turn];
    const move = this.choices.find((one) => (millStep ? victimsOf(one, firstCapture) : [one.to]).includes(point));
    if (move && victimsOf(move, firstCapture).length <= (millStep ? 1 : 0)) return this.play(move);
    if (move && millStep) {
      this.firstCapture = point;
      this.remark("");
    } else if (move) {
      this.closeMill(point);
    } else if (this.millStep) {
      const isSafe = stones[turn === "white" ? "black" : "white"].includes(point) && point !== firstCapture;
      this.remark(isSafe ? "That stone is safe in a mill." : "Take an opposing stone.");
    } else if (moves.some(({ from }) => from === point)) {
      this.lifted = point;
      this.remark("");
    } else if (point === ban?.from || (point === ban?.to && (this.lifted ?? ban.from) === ban.from)) {
      this.remark(this.banNote);
    } else if (this.canLift && stones[turn].includes(point)) {
      this.remark("That stone has nowhere to go.");
    } else if (this.lifted) {
      this.remark(`It cannot go there.${this.canPlace ? " To place a stone, first put this one back." : ""}`);
    } else {
      this.remark(this.canPlace ? "That point is taken." : "First lift one of your own stones.");
    }
  }

  /** Takes back the part of a turn that has been chosen. */
  putBack(): void {
    if (!this.personToMove) return;
    this.lifted = this.millStep = this.firstCapture = null;
    this.remark("");
  }

  protected closeMill(point: Point): void {
    this.millStep = point;
    this.remark("");
  }
}

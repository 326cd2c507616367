import type { Board, Move, Point } from "../board.js";
import { BoardView, type ViewOptions } from "./board-view.js";
import { connectKeyboard } from "./keyboard.js";
import { sceneOf } from "./scene.js";
import { TurnInput } from "./turn-input.js";

export interface MountOptions extends ViewOptions {
  /** After a person's turn has been pushed onto the board. */
  onMove?(move: Move): void;
  /** Whether a person may make the next turn. By default always. */
  canMove?(board: Board): boolean;
  /** Why what was just tried is not allowed, or "". */
  onNote?(note: string): void;
}

export interface MountedBoard {
  /** Shows the board as it is now, or another, and drops a turn that was begun. `hint` are points to ring. */
  update(board?: Board, hint?: readonly Point[]): void;
  destroy(): void;
}

class MountedInput extends TurnInput {
  hint: readonly Point[] = [];

  constructor(
    private readonly view: BoardView,
    private readonly options: MountOptions,
  ) {
    super();
  }

  get personToMove(): boolean {
    return !this.board.outcome() && (this.options.canMove?.(this.board) ?? true);
  }

  show(board: Board, hint: readonly Point[] = []): void {
    this.hint = hint;
    this.setBoard(board);
  }

  remark(note: string): void {
    const scene = sceneOf(this);
    this.view.show({ ...scene, marks: { ...scene.marks, hint: this.hint } });
    this.options.onNote?.(note);
  }

  protected play(move: Move): void {
    this.show(this.board.push(move));
    this.options.onMove?.(move);
  }
}

/** Fills `element` with a board on which people make their turns, by taps or keys. It is as high as it is wide. */
export function mountBoard(element: HTMLElement, board: Board, options: MountOptions = {}): MountedBoard {
  const view = new BoardView(element, options);
  element.append(Object.assign(document.createElement("style"), { textContent: MEREL_BOARD_STYLE }));
  const input = new MountedInput(view, options);
  view.onChoose = (point) => input.choose(point);
  const disconnect = connectKeyboard(element, view, input);
  input.show(board);
  return {
    update: (next = input.board, hint = []) => input.show(next, hint),
    destroy() {
      disconnect();
      view.destroy();
    },
  };
}

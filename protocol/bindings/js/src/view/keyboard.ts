// The board's keys: the name of a point, the arrows and Escape.
import type { Point } from "../board.js";
import type { BoardView } from "./board-view.js";
import { points, type Direction } from "./points.js";

export interface KeyActions {
  putBack(): void;
  remark(note: string): void;
  /** Goes through a game; false if none is being analysed. */
  browse?(plies: number): boolean;
}

const arrows: Record<string, Direction> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** What a key adds to the name of a point, on any layout. */
function characterOf({ key, code }: KeyboardEvent, wantsRow: boolean): string {
  // On French and Czech keyboards the digits need Shift, which is easy to leave out.
  if (wantsRow && !/^\d$/.test(key) && /^(Digit|Numpad)\d$/.test(code)) return code.slice(-1);
  const isOtherScript = /[^\p{ASCII}\p{Script=Latin}]/u.test(key);
  if (isOtherScript && /^Key[A-Z]$/.test(code)) return code.slice(-1).toLowerCase();
  return key.length === 1 && key !== " " ? key.toLowerCase() : "";
}

/** A whole turn such as d6-d5 names none: its last point alone could be another turn. */
function pointIn(typed: string): Point | undefined {
  return /\d[-x].\d$/.test(typed) ? undefined : points.find((point) => typed.endsWith(point));
}

/** The keys work wherever in `area` the focus is, but for a dialog there. Returns a function that ends that. */
export function connectKeyboard(area: HTMLElement, view: BoardView, actions: KeyActions): () => void {
  const connection = new AbortController();
  const { signal } = connection;
  let typed = "";
  // A point that has the focus only from a click does not keep the arrows.
  let clicked: EventTarget | null = null;
  const onPress = ({ target }: Event): unknown => ([typed, clicked] = ["", target]);
  const onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || area.querySelector("dialog[open]")) return;
    const { key, target } = event;
    const character = characterOf(event, /[a-g]$/.test(typed));
    if (character || key === "Backspace") {
      event.preventDefault(); // Firefox would search for the text
      typed = character ? typed + character : typed.slice(0, -1);
      const point = pointIn(typed);
      if (point) view.focus(point);
      return;
    }
    const arrow = arrows[key];
    const keepsArrows = target !== clicked && (target as Element).matches(".point");
    if (key === "Escape") {
      actions.putBack();
    } else if (arrow?.[0] && !keepsArrows && actions.browse?.(arrow[0])) {
      event.preventDefault();
    } else if (arrow && target instanceof HTMLButtonElement) {
      clicked = null;
      event.preventDefault(); // elsewhere the arrows scroll
      view.step(arrow);
    } else if ((key === "Enter" || key === " ") && typed && !pointIn(typed)) {
      event.preventDefault(); // or it would press whatever had the focus before
      actions.remark("Type one point, such as d6, and then Enter.");
    }
    if (arrow || ["Escape", "Enter", " ", "Tab"].includes(key)) typed = "";
  };
  area.addEventListener("pointerdown", onPress, { signal });
  area.addEventListener("keydown", onKey, { signal });
  return () => connection.abort();
}

// The board: a button for each point, over the stones and the lines.
import type { Point } from "merel";

import type { Rated } from "./coach.js";
import { byId, create, createSvg } from "./dom.js";
import { valueText } from "./phrases.js";
import { colourNames, type Colour } from "./players.js";
import { placeOf, points, pointToward, type Direction } from "./points.js";
import type { Mark, Scene } from "./scene.js";

/** Between the points, in the units of the board's SVG. */
const spacing = 20;

const spokenMarks: Partial<Record<Mark, string>> = {
  movable: "can move",
  lifted: "lifted",
  target: "can go here",
  takeable: "can be taken",
  mill: "in a new mill",
  hint: "hint",
};

const resultMarks = { win: "+", draw: "=", loss: "−" };

function moveTo(element: HTMLElement, point: Point): HTMLElement {
  const { x, y } = placeOf(point);
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
  return element;
}

/** In the board's SVG. */
function pathThrough(line: readonly Point[]): string {
  return line
    .map(placeOf)
    .map(({ x, y }) => `${x * spacing},${y * spacing}`)
    .join(" ");
}

export function showLines(lines: readonly (readonly Point[])[]): void {
  byId("lines").setAttribute("d", lines.map((line) => `M${pathThrough(line)}`).join(""));
}

function engrave(): void {
  const hollows = points
    .map(placeOf)
    .map(({ x, y }) => createSvg("circle", { cx: x * spacing, cy: y * spacing, r: 2.5 }));
  const labels = [..."abcdefg"].flatMap((column, at) => [
    createSvg("text", { x: at * spacing, y: 6 * spacing + 11.6 }, column),
    createSvg("text", { x: -11.8, y: at * spacing }, String(7 - at)),
  ]);
  byId("engraving").append(...hollows, ...labels);
}

/** A proven result is a solid sign, and an estimate a hollow number. */
function showValue(button: HTMLElement, value: Rated | undefined): void {
  const badge = button.firstElementChild as HTMLElement;
  badge.hidden = !value;
  if (!value) return;
  badge.className = `value ${value.result}${value.estimate === null ? " proven" : ""}`;
  badge.dataset.value = value.estimate === null ? resultMarks[value.result] : valueText(value);
}

export class BoardView {
  onChoose: (point: Point) => void = () => undefined;

  #buttons = new Map<Point, HTMLElement>();
  #stones = new Map<Point, { colour: Colour; element: HTMLElement }>();
  #shownMills = "";
  #tabStop: Point = "d6";

  constructor() {
    engrave();
    for (const point of points) {
      const button = moveTo(create("button", "point"), point);
      button.append(create("i"));
      button.dataset.point = point;
      button.setAttribute("aria-label", point);
      button.onclick = () => this.onChoose(point);
      button.onfocus = () => this.#makeTabStop(point);
      this.#buttons.set(point, button);
    }
    byId("points").append(...this.#buttons.values());
    this.#makeTabStop(this.#tabStop);
  }

  show(scene: Scene): void {
    this.#showStones(scene.stones);
    this.#showMills(scene.mills);
    for (const [point, button] of this.#buttons) {
      const marks = (Object.keys(scene.marks) as Mark[]).filter((mark) => scene.marks[mark].includes(point));
      const stone = this.#stones.get(point);
      const words = [point, stone ? colourNames[stone.colour] : "empty", ...marks.map((mark) => spokenMarks[mark])];
      const value = scene.values.get(point);
      if (value) words.push(value.estimate === null ? valueText(value) : `about ${valueText(value)} stones`);
      showValue(button, value);
      button.className = ["point", ...marks].join(" ");
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
      if (stone) stone.element.className = ["stone", stone.colour, ...marks].join(" ");
    }
  }

  focus(point: Point): void {
    this.#buttons.get(point)?.focus();
  }

  /** From outside the board, the first step is onto it. */
  step(direction: Direction): void {
    const isOnBoard = document.activeElement === this.#buttons.get(this.#tabStop);
    this.focus((isOnBoard && pointToward(this.#tabStop, direction)) || this.#tabStop);
  }

  /** A stone that is gone from one point and new on another slides there. */
  #showStones(wanted: Scene["stones"]): void {
    const gone = [...this.#stones].filter(([point, { colour }]) => wanted.get(point) !== colour);
    for (const [point] of gone) this.#stones.delete(point);
    const spare = new Set(gone.map(([, stone]) => stone));
    for (const [point, colour] of wanted) {
      if (this.#stones.has(point)) continue;
      const stone = [...spare].find((one) => one.colour === colour) ?? { colour, element: create("div") };
      moveTo(stone.element, point);
      if (!spare.delete(stone)) byId("stones").append(stone.element);
      this.#stones.set(point, stone);
    }
    for (const { colour, element } of spare) {
      element.className = `stone ${colour} leaving`;
      void Promise.allSettled(element.getAnimations().map(({ finished }) => finished)).then(() => element.remove());
    }
  }

  #showMills(mills: Scene["mills"]): void {
    if (this.#shownMills === String(mills)) return;
    this.#shownMills = String(mills);
    byId("mills").replaceChildren(...mills.map((mill) => createSvg("polyline", { points: pathThrough(mill) })));
  }

  /** Tab passes the board in one step. */
  #makeTabStop(chosen: Point): void {
    this.#tabStop = chosen;
    for (const [point, button] of this.#buttons) button.tabIndex = point === chosen ? 0 : -1;
  }
}

// The board: a button for each point, over the stones and the lines.
import type { Point, Side } from "../board.js";
import { variantRows } from "../generated.js";
import { placeOf, points, pointToward, type Direction } from "./points.js";
import type { Badge, Mark, Scene } from "./scene.js";

export type Colour = "white" | "black" | "blue";

export interface ViewOptions {
  /** Of each side's stones. By default as it is called. */
  colours?: Readonly<Partial<Record<Side, Colour>>>;
}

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

function createSvg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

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

function engraving(): Element {
  const hollows = points
    .map(placeOf)
    .map(({ x, y }) => createSvg("circle", { cx: x * spacing, cy: y * spacing, r: 2.5 }));
  const labels = [..."abcdefg"].flatMap((column, at) => [
    createSvg("text", { x: at * spacing, y: 6 * spacing + 11.6 }, column),
    createSvg("text", { x: -11.8, y: at * spacing }, String(7 - at)),
  ]);
  return createSvg("g", { class: "engraving" }, ...hollows, ...labels);
}

function showBadge(button: HTMLElement, badge: Badge | undefined): void {
  const element = button.firstElementChild as HTMLElement;
  element.hidden = !badge;
  if (!badge) return;
  element.className = badge.className;
  element.dataset.value = badge.text;
}

/** It needs the style sheet merel/board.css. */
export class BoardView {
  onChoose: (point: Point) => void = () => undefined;

  #element: HTMLElement;
  #colours: Readonly<Record<Side, Colour>>;
  #lines = [
    createSvg("path", { class: "line-light", transform: "translate(0 0.45)" }),
    createSvg("path", { class: "line" }),
  ];
  #millLayer = createSvg("g", { class: "mills" });
  #stoneLayer = document.createElement("div");
  #pointLayer = document.createElement("div");
  #buttons = new Map<Point, HTMLElement>();
  #stones = new Map<Point, { side: Side; element: HTMLElement }>();
  #shownMills = "";
  #tabStop: Point = "d6";

  constructor(element: HTMLElement, { colours }: ViewOptions = {}) {
    [this.#element, this.#colours] = [element, { white: "white", black: "black", ...colours }];
    for (const point of points) {
      const button = moveTo(Object.assign(document.createElement("button"), { type: "button", className: "point" }), point);
      button.append(document.createElement("i"));
      button.dataset.point = point;
      button.setAttribute("aria-label", point);
      button.onclick = () => this.onChoose(point);
      button.onfocus = () => this.#makeTabStop(point);
      this.#buttons.set(point, button);
    }
    this.#pointLayer.append(...this.#buttons.values());
    this.#makeTabStop(this.#tabStop);
    this.#showLines("nine");

    const drawing = createSvg("svg", { viewBox: "-16 -16 152 152", "aria-hidden": "true" }, ...this.#lines, engraving(), this.#millLayer);
    element.classList.add("merel-board");
    element.setAttribute("role", "group");
    if (!element.hasAttribute("aria-label")) element.setAttribute("aria-label", "Board");
    element.replaceChildren(drawing, this.#stoneLayer, this.#pointLayer);
  }

  show(scene: Scene): void {
    this.#showLines(scene.variant);
    this.#showStones(scene.stones);
    this.#showMills(scene.mills);
    this.#pointLayer.className = this.#colours[scene.turn];
    for (const [point, button] of this.#buttons) {
      const marks = (Object.keys(scene.marks) as Mark[]).filter((mark) => scene.marks[mark].includes(point));
      const stone = this.#stones.get(point);
      const colour = stone && this.#colours[stone.side];
      const badge = scene.badges.get(point);
      const name = colour?.replace(/^./, (letter) => letter.toUpperCase()) ?? "empty";
      const words = [point, name, ...marks.map((mark) => spokenMarks[mark]), badge?.spoken];
      showBadge(button, badge);
      button.className = ["point", ...marks].join(" ");
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
      if (stone) stone.element.className = ["stone", colour, ...marks].join(" ");
    }
  }

  destroy(): void {
    this.#element.classList.remove("merel-board");
    this.#element.removeAttribute("role");
    if (this.#element.getAttribute("aria-label") === "Board") this.#element.removeAttribute("aria-label");
    this.#element.replaceChildren();
  }

  focus(point: Point): void {
    this.#buttons.get(point)?.focus();
  }

  /** From outside the board, the first step is onto it. */
  step(direction: Direction): void {
    const { activeElement } = this.#element.getRootNode() as Document | ShadowRoot;
    const isOnBoard = activeElement === this.#buttons.get(this.#tabStop);
    this.focus((isOnBoard && pointToward(this.#tabStop, direction)) || this.#tabStop);
  }

  #showLines(variant: Scene["variant"]): void {
    const path = variantRows[variant].lines.map((line) => `M${pathThrough(line)}`).join("");
    for (const lines of this.#lines) lines.setAttribute("d", path);
  }

  /** A stone that is gone from one point and new on another slides there. */
  #showStones(wanted: Scene["stones"]): void {
    const gone = [...this.#stones].filter(([point, { side }]) => wanted.get(point) !== side);
    for (const [point] of gone) this.#stones.delete(point);
    const spare = new Set(gone.map(([, stone]) => stone));
    for (const [point, side] of wanted) {
      if (this.#stones.has(point)) continue;
      const stone = [...spare].find((one) => one.side === side) ?? { side, element: document.createElement("div") };
      moveTo(stone.element, point);
      if (!spare.delete(stone)) this.#stoneLayer.append(stone.element);
      this.#stones.set(point, stone);
    }
    for (const { side, element } of spare) {
      element.className = `stone ${this.#colours[side]} leaving`;
      // The DOM of a unit test has no animations.
      void Promise.allSettled((element.getAnimations?.() ?? []).map(({ finished }) => finished)).then(() => element.remove());
    }
  }

  #showMills(mills: Scene["mills"]): void {
    if (this.#shownMills === String(mills)) return;
    this.#shownMills = String(mills);
    this.#millLayer.replaceChildren(...mills.map((mill) => createSvg("polyline", { points: pathThrough(mill) })));
  }

  /** Tab passes the board in one step. */
  #makeTabStop(chosen: Point): void {
    this.#tabStop = chosen;
    for (const [point, button] of this.#buttons) button.tabIndex = point === chosen ? 0 : -1;
  }
}

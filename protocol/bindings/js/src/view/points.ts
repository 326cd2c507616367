// Where the points are drawn. A name gives its column and row.
import type { Point } from "../board.js";

export type Direction = readonly [right: number, down: number];

/** In reading order. */
export const points: readonly Point[] = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split(
  " ",
);

/** From the top left, 0 to 6 each way. */
export function placeOf(point: Point): { x: number; y: number } {
  return { x: "abcdefg".indexOf(point.charAt(0)), y: 7 - Number(point.charAt(1)) };
}

/** The nearest point straight ahead; failing that, the nearest that lies that way at all. */
export function pointToward(from: Point, [dx, dy]: Direction): Point | undefined {
  const origin = placeOf(from);
  const distance = (point: Point): number => {
    const x = placeOf(point).x - origin.x;
    const y = placeOf(point).y - origin.y;
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 7 * Math.abs(x * dy - y * dx) : Infinity;
  };
  return points.filter((point) => distance(point) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}

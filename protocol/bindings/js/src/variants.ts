import type { Point } from "./board.js";
import { variantRows, type Variant } from "./generated.js";

/** What a front-end shows of a game, before any position. */
export interface VariantInfo {
  /** Such as `Lasker Morris`. */
  readonly title: string;
  /** Of each player. */
  readonly stones: number;
  /** The no-mill limit while a side has three stones, unless the rules name one; 0 for none. */
  readonly endgameLimit: number;
  /** The game whose network it uses. */
  readonly network: Variant;
  /** Each from one end to the other. Stones slide along them, and make mills on them. */
  readonly lines: readonly (readonly [Point, Point, Point])[];
}

/** The games that Merel plays. */
export function variants(): Record<Variant, VariantInfo> {
  return structuredClone(variantRows);
}

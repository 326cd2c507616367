// What the engine says of a position or a game, as the protocol's JSON has it.
import type { Variant } from "./generated.js";

export type Result = "win" | "draw" | "loss";
export type Difficulty = "easy" | "medium" | "hard";

/** For the player to move. Each part is null if it is not known, and a draw has no distances. */
export interface Value {
  result: Result | null;
  /** Whether tables, or the game's end, settle it. */
  exact: boolean;
  /** To the next mill or the end. */
  plies_to_mill: number | null;
  plies_to_end: number | null;
}

export interface Probe extends Value {
  result: Result;
  /** The same as `plies_to_mill`. */
  plies: number | null;
}

/** For the player who makes the turn, and with the turn itself counted. */
export interface MoveValue extends Value {
  move: string;
  /** Only after a drawing turn. */
  replies: number | null;
  losing_replies: number | null;
}

export interface Hint {
  move: string;
  reason: string;
  motifs: string[];
  line: string[];
  exact: boolean;
}

/** One turn of a game, as `merel analyse --format jsonl` has it. The value is that of the position before the turn. */
export interface ReviewRow extends Value {
  /** From 1. */
  ply: number;
  position: string;
  bestmove: string;
  pv: string[];
  /** 100 to a stone; beyond 3000, proven. */
  score: number;
  mate: number | null;
  depth: number;
  nodes: number;
  played: string;
  played_score: number;
  played_result: Result | null;
  played_plies_to_mill: number | null;
  played_plies_to_end: number | null;
  cost: number;
  judgement: "inaccuracy" | "mistake" | "blunder" | null;
  lost_here: boolean;
  past_draw: boolean;
  only_move: boolean;
  /** Of a fault, a winning turn or an only turn. */
  reason: string | null;
  cause: string | null;
  motifs: string[] | null;
  /** The line after a fault. */
  punishment: string[] | null;
  /** The best turn's line, if it shows a gain. */
  missed: string[] | null;
  white: string | null;
  black: string | null;
  comment: string | null;
  variant: Variant;
}

export interface Puzzle {
  position: string;
  goal: "win" | "draw";
  /** Every turn that reaches the goal. */
  solutions: string[];
  /** A solution, and what it gains. */
  line: string[];
  task: string;
  explanation: string;
  difficulty: Difficulty;
  exact: boolean;
}

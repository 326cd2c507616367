// What the board shows of a position, with a turn that is half made.
import type { Board, Point, Side } from "../board.js";
import type { Variant } from "../generated.js";
import { victimsOf, type TurnInput } from "./turn-input.js";

export type Mark = "open" | "movable" | "lifted" | "target" | "takeable" | "mill" | "hint" | "last" | "left" | "taken";

/** An element on a point, for the caller's style sheet. It has the text as `data-value`. */
export interface Badge {
  className: string;
  text: string;
  spoken: string;
}

export interface Scene {
  variant: Variant;
  turn: Side;
  stones: Map<Point, Side>;
  /** The new ones. */
  mills: (readonly Point[])[];
  marks: Record<Mark, readonly (Point | null | undefined)[]>;
  badges: Map<Point, Badge>;
}

/** The last turn is that of `record`. */
export function sceneOf(input: TurnInput, record: Board = input.board): Scene {
  const { board, lifted, millStep, firstCapture, choices, personToMove } = input;
  const state = board.state();
  const sides: Side[] = ["white", "black"];
  const stones = new Map(sides.flatMap((side) => state.stones[side].map((point) => [point, side] as const)));
  if (millStep) {
    if (lifted) stones.delete(lifted);
    if (firstCapture) stones.delete(firstCapture);
    stones.set(millStep, state.turn);
  }

  const recorded = record === board ? state : record.state();
  // Whichever stone is taken, the mover's own mills are the same.
  const after = millStep && choices[0] ? record.copy().push(choices[0]).state() : recorded;
  const mills = after.mills.filter((mill) => mill.some((point) => point === after.last_move?.to));
  const last = millStep ? null : recorded.last_move;
  const choosing = personToMove && !millStep;
  const destinations = choosing ? choices.map(({ to }) => to) : [];
  return {
    variant: state.variant,
    turn: state.turn,
    stones,
    mills,
    badges: new Map(),
    marks: {
      open: lifted ? [] : destinations,
      movable: choosing ? state.moves.map(({ from }) => from) : [],
      lifted: choosing ? [lifted] : [],
      target: lifted ? destinations : [],
      takeable: personToMove && millStep ? choices.flatMap((move) => victimsOf(move, firstCapture)) : [],
      mill: mills.flat(),
      hint: [],
      last: [last?.to],
      left: [last?.from],
      taken: last ? victimsOf(last) : [firstCapture],
    },
  };
}

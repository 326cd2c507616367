// What the board shows of a table, with a turn that is half made.
import type { Point } from "merel";

import { Analysis } from "./analysis.js";
import type { Rated } from "./coach.js";
import { Game } from "./game.js";
import { colourOf, sides, type Colour } from "./players.js";
import { victimsOf, type Table } from "./table.js";

export type Mark = "open" | "movable" | "lifted" | "target" | "takeable" | "mill" | "hint" | "last" | "left" | "taken";

export interface Scene {
  stones: Map<Point, Colour>;
  /** The new ones. */
  mills: (readonly Point[])[];
  marks: Record<Mark, readonly (Point | null | undefined)[]>;
  /** The best turn that a tap on each point begins, goes on with or ends. */
  values: Map<Point, Rated>;
}

/** Those still to be tapped. While another stone is lifted, a tap on the hint's goal would move that one. */
function hintedPoints({ hint, lifted, millStep, firstCapture }: Game): (Point | null)[] {
  if (!hint || hint === "thinking") return [];
  if (millStep) return victimsOf(hint, firstCapture);
  if (!lifted) return [hint.from, hint.to];
  return [lifted === hint.from ? hint.to : hint.from];
}

function valuesOf({ rated, board, choices, lifted, millStep, firstCapture }: Analysis): Scene["values"] {
  const open = lifted || millStep ? choices : board.state().moves;
  const values: Scene["values"] = new Map();
  for (const turn of rated) {
    const move = open.find((one) => one.move === turn.line[0]);
    if (!move) continue;
    for (const point of millStep ? victimsOf(move, firstCapture) : [lifted ? move.to : (move.from ?? move.to)]) {
      if (!values.has(point)) values.set(point, turn);
    }
  }
  return values;
}

export function sceneOf(table: Table): Scene {
  const { board, lifted, millStep, firstCapture, choices, personToMove } = table;
  const record = table instanceof Game ? table.record : board;
  const state = board.state();
  const stones = new Map(sides.flatMap((side) => state.stones[side].map((point) => [point, colourOf[side]] as const)));
  if (millStep) {
    if (lifted) stones.delete(lifted);
    if (firstCapture) stones.delete(firstCapture);
    stones.set(millStep, colourOf[state.turn]);
  }

  // Whichever stone is taken, the mover's own mills are the same.
  const after = millStep && choices[0] ? record.copy().push(choices[0]).state() : record.state();
  const mills = after.mills.filter((mill) => mill.some((point) => point === after.last_move?.to));
  const last = millStep ? null : record.state().last_move;
  const choosing = personToMove && !millStep;
  const destinations = choosing ? choices.map(({ to }) => to) : [];
  return {
    stones,
    mills,
    values: table instanceof Analysis ? valuesOf(table) : new Map(),
    marks: {
      open: lifted ? [] : destinations,
      movable: choosing ? state.moves.map(({ from }) => from) : [],
      lifted: choosing ? [lifted] : [],
      target: lifted ? destinations : [],
      takeable: personToMove && millStep ? choices.flatMap((move) => victimsOf(move, firstCapture)) : [],
      mill: mills.flat(),
      hint: table instanceof Game ? hintedPoints(table) : [],
      last: [last?.to],
      left: [last?.from],
      taken: last ? victimsOf(last) : [firstCapture],
    },
  };
}

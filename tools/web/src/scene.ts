// What the board shows of a game, with a turn that is half made.
import type { Point } from "merel";

import type { Game } from "./game.js";
import { colourOf, sides, type Colour } from "./players.js";

export type Mark = "open" | "movable" | "lifted" | "target" | "takeable" | "mill" | "hint" | "last" | "left" | "taken";

export interface Scene {
  stones: Map<Point, Colour>;
  /** The new ones. */
  mills: (readonly Point[])[];
  marks: Record<Mark, readonly (Point | null | undefined)[]>;
}

/** Those still to be tapped. While another stone is lifted, a tap on the hint's goal would move that one. */
function hintedPoints({ hint, lifted, millStep }: Game): (Point | null)[] {
  if (!hint || hint === "thinking") return [];
  if (millStep) return [hint.capture];
  if (!lifted) return [hint.from, hint.to];
  return [lifted === hint.from ? hint.to : hint.from];
}

export function sceneOf(game: Game): Scene {
  const { lifted, millStep, choices, personToMove } = game;
  const state = game.board.state();
  const stones = new Map(sides.flatMap((side) => state.stones[side].map((point) => [point, colourOf[side]] as const)));
  if (millStep) {
    if (lifted) stones.delete(lifted);
    stones.set(millStep, colourOf[state.turn]);
  }

  // Whichever stone is taken, the mover's own mills are the same.
  const after = millStep && choices[0] ? game.record.copy().push(choices[0]).state() : game.record.state();
  const mills = after.mills.filter((mill) => mill.some((point) => point === after.last_move?.to));
  const last = millStep ? null : game.record.state().last_move;
  const choosing = personToMove && !millStep;
  const destinations = choosing ? choices.map(({ to }) => to) : [];
  return {
    stones,
    mills,
    marks: {
      open: lifted ? [] : destinations,
      movable: choosing ? state.moves.map(({ from }) => from) : [],
      lifted: choosing ? [lifted] : [],
      target: lifted ? destinations : [],
      takeable: personToMove && millStep ? choices.map(({ capture }) => capture) : [],
      mill: mills.flat(),
      hint: hintedPoints(game),
      last: [last?.to],
      left: [last?.from],
      taken: [last?.capture],
    },
  };
}

// What the page adds to the package's picture of a table: hints and values.
import type { Point } from "merel";
import { sceneOf, victimsOf, type Badge, type Scene } from "merel/board";

import { Analysis } from "./analysis.js";
import type { Rated } from "./coach.js";
import { Game } from "./game.js";
import { valueText } from "./phrases.js";
import type { Table } from "./table.js";

const resultMarks = { win: "+", draw: "=", loss: "−" };

/** Those still to be tapped. While another stone is lifted, a tap on the hint's goal would move that one. */
function hintedPoints({ hint, lifted, millStep, firstCapture }: Game): (Point | null)[] {
  if (!hint || hint === "thinking") return [];
  if (millStep) return victimsOf(hint, firstCapture);
  if (!lifted) return [hint.from, hint.to];
  return [lifted === hint.from ? hint.to : hint.from];
}

/** A proven result is a solid sign, and an estimate a hollow number. */
function badgeOf(turn: Rated): Badge {
  const text = valueText(turn);
  return turn.estimate === null
    ? { className: `value ${turn.result} proven`, text: resultMarks[turn.result], spoken: text }
    : { className: `value ${turn.result}`, text, spoken: `about ${text} stones` };
}

/** Of the best turn that a tap on each point begins, goes on with or ends. */
function badgesOf({ rated, board, choices, lifted, millStep, firstCapture }: Analysis): Scene["badges"] {
  const open = lifted || millStep ? choices : board.state().moves;
  const badges: Scene["badges"] = new Map();
  for (const turn of rated) {
    const move = open.find((one) => one.move === turn.line[0]);
    if (!move) continue;
    for (const point of millStep ? victimsOf(move, firstCapture) : [lifted ? move.to : (move.from ?? move.to)]) {
      if (!badges.has(point)) badges.set(point, badgeOf(turn));
    }
  }
  return badges;
}

export function pageScene(table: Table): Scene {
  const scene = sceneOf(table, table instanceof Game ? table.record : table.board);
  if (table instanceof Game) scene.marks.hint = hintedPoints(table);
  if (table instanceof Analysis) scene.badges = badgesOf(table);
  return scene;
}

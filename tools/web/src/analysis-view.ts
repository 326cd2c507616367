// What the analysis board adds to the page: the graph, the lines and the marked turns.
import type { ReviewRow } from "merel";

import type { Analysis } from "./analysis.js";
import { provenScore, type Rated } from "./coach.js";
import { byId, create, createSvg, setEnabled, setText } from "./dom.js";
import { faultMarks, reviewSummary, turnLabel, valueText } from "./phrases.js";

const shownLines = 3;
const shownPlies = 8;

/** Blue's lead, from -1 to 1. The first stones count most, and only a proof reaches the edge. */
function leadOf(analysis: Analysis, { ply }: ReviewRow, score: number): number {
  const lead = Math.abs(score) > provenScore ? Math.sign(score) : 0.85 * Math.tanh(score / 200);
  return analysis.moverOf(ply) === "white" ? lead : -lead;
}

function showGraph(analysis: Analysis): void {
  const { rows, turns, faults } = analysis;
  const xOf = (ply: number): number => (100 * ply) / Math.max(turns.length, 1);
  const yOf = (row: ReviewRow, score = row.played_score): number => 50 - 40 * leadOf(analysis, row, score);
  const curve = rows.map((row) => `${xOf(row.ply)},${yOf(row)}`).join(" ");
  const first = rows[0] ? yOf(rows[0], rows[0].score) : 50;
  byId("curve").setAttribute("points", `0,50 0,${first} ${curve} ${xOf(rows.length)},50`);
  byId("faults").replaceChildren(
    ...faults.map((row) => {
      const place = { cx: `${xOf(row.ply)}%`, cy: `${yOf(row)}%`, r: row.judgement === "inaccuracy" ? 2.5 : 4 };
      return createSvg("circle", { ...place, class: row.judgement ?? "" });
    }),
  );
  const slider = byId<HTMLInputElement>("graph input");
  const ply = Math.min(analysis.ply, analysis.fork);
  slider.max = String(turns.length);
  slider.value = String(ply);
  slider.setAttribute("aria-valuetext", ply > 0 ? turnLabel(analysis, ply, turns) : "The start");
  setText(byId("summary"), reviewSummary(analysis));
}

/** The buttons stay as the lines change, and so keep the focus. */
function showLines(analysis: Analysis): void {
  const { row, ply, rated } = analysis;
  const live = (turn: Rated) => ({ name: valueText(turn), kind: turn.result, ply, line: turn.line });
  const lines = rated.slice(0, shownLines).map(live);
  const ofFault = row?.judgement && [
    { name: "Why", kind: "", ply, line: row.punishment ?? [] },
    { name: "Better", kind: "", ply: ply - 1, line: row.missed ?? row.pv },
  ];
  const all = [...(ofFault || []), ...lines].filter(({ line }) => line.length > 0);
  const list = byId("best-lines");
  while (list.children.length < all.length) list.append(create("button"));
  for (const [at, button] of list.querySelectorAll("button").entries()) {
    const shown = all[at];
    button.hidden = !shown;
    if (!shown) continue;
    button.onclick = () => analysis.enter(shown.ply, shown.line);
    const turns = ` ${shown.line.slice(0, shownPlies).join(" ")}`;
    if (button.textContent === shown.name + turns) continue;
    button.replaceChildren(create("b", shown.kind, shown.name), turns);
  }
}

function markTurns(analysis: Analysis): void {
  const current = Math.min(analysis.ply, analysis.fork);
  for (const [at, button] of byId("turns").querySelectorAll("button").entries()) {
    const judgement = analysis.rows[at]?.judgement;
    button.className = judgement ?? "";
    button.onclick = () => analysis.go(at + 1, analysis.turns);
    setText(button.querySelector("b"), judgement ? faultMarks[judgement] : "");
    const wasCurrent = button.getAttribute("aria-current") === "true";
    button.setAttribute("aria-current", String(at + 1 === current));
    if (at + 1 === current && !wasCurrent) button.scrollIntoView({ block: "nearest" });
  }
}

export function showAnalysis(analysis: Analysis): void {
  showGraph(analysis);
  showLines(analysis);
  markTurns(analysis);
  setEnabled("back", analysis.ply > 0);
  setEnabled("forward", analysis.ply < analysis.line.length);
  setEnabled("next-fault", analysis.faults.length > 0);
  setEnabled("retry-mistakes", analysis.ownMistakes.length > 0);
}

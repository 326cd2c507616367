// What differs with the rules: the title, the size of a hand and the rules' text.
import { variants, type Rules } from "merel";

import { byId, setText } from "./dom.js";
import { timesText } from "./phrases.js";

let shown = "";

function drawsText({ variant, repetitions, noMillLimit, endgameLimit, maxPlies }: Rules): string {
  const endgame = endgameLimit < 0 ? variants()[variant].endgameLimit : endgameLimit;
  const ways = [
    repetitions > 0 && `the same position ${timesText(repetitions)}`,
    noMillLimit > 0 && `${noMillLimit} turns in a row (${noMillLimit / 2} each) without a mill`,
    endgame > 0 && endgame < (noMillLimit || Infinity) && `${endgame} without a mill once a player has three stones`,
    maxPlies > 0 && `${maxPlies} turns in all`,
  ].filter(Boolean);
  return ways.length > 0 ? `It is a draw with ${ways.join(", or ")}.` : "No count ends the game.";
}

/** Without rules, before the engine has loaded, the page's own text stands: that of the usual game. */
export function showVariant(rules?: Rules): void {
  if (shown === JSON.stringify(rules)) return;
  shown = JSON.stringify(rules);
  const { title, stones } = variants()[rules?.variant ?? "nine"];
  document.title = `Merel: ${title}`;
  setText(byId("title"), title);
  byId("hands").style.setProperty("--stones", String(stones));
  if (!rules) return;
  setText(byId("draws"), drawsText(rules));
  // A part that names values of rules is shown for those alone.
  const named = "[data-variant], [data-double-mill], [data-take-from-mills]";
  for (const part of byId("rules").querySelectorAll<HTMLElement>(named)) {
    const conditions = Object.entries(part.dataset);
    part.hidden = conditions.some(([rule, values]) => !values?.split(" ").includes(String(rules[rule as keyof Rules])));
  }
}

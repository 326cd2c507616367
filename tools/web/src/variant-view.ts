// What differs between the games: the title, the board's lines, the size of a hand and the rules' text.
import { variants, type Rules } from "merel";

import { showLines } from "./board-view.js";
import { byId, setText } from "./dom.js";

let shown = "";

export function showVariant({ variant, fullBoard }: Pick<Rules, "variant" | "fullBoard">): void {
  if (shown === `${variant} ${fullBoard}`) return;
  shown = `${variant} ${fullBoard}`;
  const { title, stones, lines } = variants()[variant];
  document.title = `Merel: ${title}`;
  setText(byId("title"), title);
  showLines(lines);
  byId("hands").style.setProperty("--stones", String(stones));
  for (const part of byId("rules").querySelectorAll<HTMLElement>("[data-variants], [data-full-board]")) {
    const { variants: games = variant, fullBoard: result = fullBoard } = part.dataset;
    part.hidden = !games.split(" ").includes(variant) || result !== fullBoard;
  }
}

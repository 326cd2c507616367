// New game, Rematch and Rules.
import type { Variant } from "merel";

import { byId } from "./dom.js";
import type { Game } from "./game.js";
import type { Colour, Opponent } from "./players.js";

export function connectNewGame(game: Game): void {
  const dialog = byId<HTMLDialogElement>("new-game");
  const form = byId<HTMLFormElement>("new-game form");
  const variant = form.elements.namedItem("variant") as RadioNodeList;
  const fullBoardDraws = byId<HTMLInputElement>("full-board input");
  const opponent = form.elements.namedItem("opponent") as RadioNodeList;
  const colour = form.elements.namedItem("colour") as RadioNodeList;
  const showChoices = (): void => {
    byId("full-board").hidden = variant.value !== "twelve";
    byId<HTMLFieldSetElement>("order").disabled = opponent.value === "friend";
  };
  form.onchange = showChoices;
  form.onsubmit = ({ submitter }) => {
    if (submitter?.getAttribute("value") === "cancel") return;
    const ownColour = opponent.value === "friend" ? "blue" : (colour.value as Colour);
    game.start(
      { opponent: opponent.value as Opponent, ownColour },
      { variant: variant.value as Variant, fullBoard: fullBoardDraws.checked ? "draw" : "loss" },
    );
  };
  byId("opponent").onclick = () => {
    variant.value = game.record.rules.variant;
    fullBoardDraws.checked = game.record.rules.fullBoard === "draw";
    opponent.value = game.players.opponent;
    colour.value = game.players.ownColour;
    showChoices();
    dialog.showModal();
    form.querySelector<HTMLElement>(":checked")?.focus();
  };
}

export function connectRematch(game: Game): void {
  byId("rematch").onclick = () => (game.underWay ? byId<HTMLDialogElement>("give-up").showModal() : game.rematch());
  byId<HTMLFormElement>("give-up form").onsubmit = ({ submitter }) => {
    if (submitter?.getAttribute("value") === "start") game.rematch();
  };
}

/** Phones hide scroll bars, so a button shows that there is more, for as long as there is. */
export function connectRules(): void {
  const dialog = byId<HTMLDialogElement>("rules");
  const more = byId("more");
  const showMore = (): void => {
    const atEnd = dialog.scrollTop + dialog.clientHeight >= dialog.scrollHeight - 8;
    if (atEnd && document.activeElement === more) byId("rules .primary").focus();
    more.hidden = atEnd;
  };
  dialog.onscroll = showMore;
  new ResizeObserver(showMore).observe(dialog);
  more.onclick = () => dialog.scrollBy({ top: 0.7 * dialog.clientHeight });
  byId("help").onclick = () => dialog.showModal();
}

export function closeDialogsOnBackdrop(): void {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = ({ target }) => {
      if (target === dialog) dialog.close();
    };
  }
}

// New game, Rematch, Coach, Share and Rules.
import type { Difficulty, Rules, Variant } from "merel";

import type { Analysis } from "./analysis.js";
import { byId, setText } from "./dom.js";
import type { Game } from "./game.js";
import { linkTo } from "./link.js";
import type { Colour, Opponent } from "./players.js";

export function connectNewGame(game: Game): void {
  const dialog = byId<HTMLDialogElement>("new-game");
  const form = byId<HTMLFormElement>("new-game form");
  const variant = form.elements.namedItem("variant") as RadioNodeList;
  const fullBoardDraws = byId<HTMLInputElement>("full-board input");
  const opponent = form.elements.namedItem("opponent") as RadioNodeList;
  const colour = form.elements.namedItem("colour") as RadioNodeList;
  // Each is named for its rule. An empty number leaves it to the game.
  const houseRules = [...byId("house-rules").querySelectorAll<HTMLInputElement>("input, select")];
  const valueOf = ({ type, value }: HTMLInputElement): string | number =>
    type === "number" || /^\d+$/.test(value) ? Number(value || -1) : value;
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
      {
        ...Object.fromEntries(houseRules.map((field) => [field.name, valueOf(field)])),
        variant: variant.value as Variant,
        fullBoard: fullBoardDraws.checked ? "draw" : "loss",
      },
    );
  };
  byId("opponent").onclick = () => {
    variant.value = game.record.rules.variant;
    fullBoardDraws.checked = game.record.rules.fullBoard === "draw";
    for (const field of houseRules) field.value = String(game.record.rules[field.name as keyof Rules]).replace("-1", "");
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

export interface CoachActions {
  review(): void;
  /** Rejects with the reason why the text is no game. */
  open(text: string): Promise<void>;
  puzzles(difficulty: Difficulty): void;
}

/** Windows writes UTF-16 at times, and then says so in the first two bytes. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0]).decode(bytes);
}

export function connectCoach(actions: CoachActions): void {
  const dialog = byId<HTMLDialogElement>("coach");
  const picker = byId<HTMLInputElement>("coach input");
  const open = async (text: string | Promise<string>): Promise<void> => {
    try {
      await actions.open(await text);
      dialog.close();
    } catch (error) {
      setText(byId("unread"), `This cannot be opened: ${(error as Error).message}.`);
    }
  };
  byId("show-coach").onclick = () => {
    setText(byId("unread"), "");
    dialog.showModal();
  };
  byId("open-text").onclick = () => void open(byId<HTMLTextAreaElement>("coach textarea").value);
  byId("open-file").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.[0]) void open(textOf(picker.files[0]));
    picker.value = "";
  };
  byId<HTMLFormElement>("coach form").onsubmit = ({ submitter }) => {
    const choice = submitter?.getAttribute("value");
    if (choice === "review") actions.review();
    else if (choice) actions.puzzles(choice as Difficulty);
  };
}

/** Offers the game, or the variation that is being tried. */
export function showShare(analysis: Analysis): void {
  const board = analysis.boardAfter(analysis.line);
  for (const [name, text] of Object.entries({ pgn: board.pgn(), link: linkTo(board, analysis.ply) })) {
    const field = byId<HTMLTextAreaElement>(name);
    field.value = text;
    byId(`copy-${name}`).onclick = async () => {
      try {
        await navigator.clipboard.writeText(text);
        setText(byId("copied"), `The ${name === "pgn" ? "PGN" : name} is copied.`);
      } catch {
        // A page that is served without HTTPS has no clipboard.
        field.select();
        setText(byId("copied"), "The browser will not copy for the page. Copy the selected text.");
      }
    };
  }
  setText(byId("copied"), "");
  byId<HTMLDialogElement>("sharing").showModal();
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

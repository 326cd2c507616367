// The module's copies of the games that were used last; wasm/board.cpp is the other side. A game itself is plain data,
// so it needs no freeing, works inside a Proxy, and is set up again here if its copy has been dropped.
import { checkFields, oneLine, typeOf, type Type } from "./arguments.js";
import { ruleRows, type Rules } from "./generated.js";
import { loaded } from "./loader.js";

export interface GameData {
  readonly rules: Rules;
  /** As it was given. */
  readonly start: string;
  readonly turns: number[];
  readonly id: number;
  /** No two states of any games share one, so a clone that goes its own way is told apart. */
  stamp: number;
}

interface Slot {
  readonly number: number;
  id: number;
  stamp: number;
}

const slots: Slot[] = Array.from({ length: 64 }, (_, number) => ({ number, id: 0, stamp: 0 }));
const slotsById = new Map<number, Slot>();
let oldest = 0;
let stamps = 0;

const turnTexts = new Map<number, string>();
const turnsByText = new Map<string, number>();

const ruleTypes = Object.fromEntries(ruleRows.map(({ field, usual }) => [field, typeOf(usual) as Type]));
export const usualRules = Object.freeze(
  Object.fromEntries(ruleRows.map(({ field, usual }) => [field, usual])),
) as unknown as Rules;
let chosenRules = usualRules;

/** From the module's spelling. */
export function rulesFrom(texts: readonly string[]): Rules {
  const entries = ruleRows.map(({ field, choices }, row) => {
    const text = texts[row] ?? "";
    return [field, choices.length > 0 ? text : JSON.parse(text)];
  });
  return Object.freeze(Object.fromEntries(entries));
}

/** For the module's next calls: these rules with those changes, which are checked. */
export function chooseRules(rules: Rules, changes?: Partial<Rules>): Rules {
  if (!changes && rules === chosenRules) return rules;
  if (changes) checkFields("rule", ruleTypes, changes);
  const values = ruleRows.map(({ field }) => changes?.[field] ?? rules[field]);
  if (ruleRows.some(({ field }, row) => values[row] !== chosenRules[field])) {
    const lines = values.map((value) => oneLine(String(value)));
    chosenRules = rulesFrom(JSON.parse(loaded().instance.call("choose_rules", lines)).rules);
  }
  return chosenRules;
}

export function turnText(turn: number): string {
  let text = turnTexts.get(turn);
  if (text === undefined) {
    turnTexts.set(turn, (text = loaded().instance.call("turn_text", turn)));
    turnsByText.set(text, turn);
  }
  return text;
}

function claimSlot(id: number): Slot {
  const slot = slots[oldest++ % slots.length] as Slot;
  slotsById.delete(slot.id);
  slotsById.set((slot.id = id), slot);
  slot.stamp = 0;
  return slot;
}

function slotWith(game: GameData): Slot {
  const slot = slotsById.get(game.id) ?? claimSlot(game.id);
  if (slot.stamp !== game.stamp) {
    const { instance } = loaded();
    chooseRules(game.rules);
    instance.call("set_up", slot.number, game.start);
    for (const turn of game.turns) instance.direct._merel_play(slot.number, turn);
    slot.stamp = game.stamp;
  }
  return slot;
}

/** Valid until another game is used. */
export const slotOf = (game: GameData): number => slotWith(game).number;

export function newGame(rules: Rules, start: string): GameData {
  const game = { rules, start, turns: [], id: ++stamps, stamp: stamps };
  slotWith(game);
  return game;
}

export function copyGame(game: GameData): GameData {
  const from = slotOf(game);
  const copy = { rules: game.rules, start: game.start, turns: game.turns.slice(), id: ++stamps, stamp: stamps };
  const slot = claimSlot(copy.id);
  loaded().instance.direct._merel_copy(slot.number, from);
  slot.stamp = copy.stamp;
  return copy;
}

export function play(game: GameData, text: string): void {
  const { instance } = loaded();
  const slot = slotWith(game);
  let turn = turnsByText.get(text);
  if (turn === undefined || !instance.direct._merel_play(slot.number, turn)) {
    turnText((turn = Number(instance.call("read_turn", slot.number, text))));
    instance.direct._merel_play(slot.number, turn);
  }
  // First, since whoever watches a Proxy may read the game in between, and a frozen snapshot throws.
  slot.stamp = 0;
  game.turns.push(turn);
  restamp(game, slot);
}

export function undo(game: GameData): number | undefined {
  if (game.turns.length === 0) return undefined;
  const slot = slotWith(game);
  loaded().instance.direct._merel_undo(slot.number);
  slot.stamp = 0;
  const turn = game.turns.pop();
  restamp(game, slot);
  return turn;
}

function restamp(game: GameData, slot: Slot): void {
  const stamp = ++stamps;
  if (slot.id === game.id) slot.stamp = stamp;
  game.stamp = stamp;
}

export function legalTurns(game: GameData): string[] {
  const { direct } = loaded().instance;
  const at = direct._merel_legal_turns(slotOf(game)) >>> 2;
  // A new turn's text may grow the memory, and so replace this view of it.
  const texts = new Array<string>(direct.HEAP32[at] ?? 0);
  for (let index = 0; index < texts.length; ++index) texts[index] = turnText(direct.HEAP32[at + 1 + index] ?? 0);
  return texts;
}

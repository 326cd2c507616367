// The module's copies of the games that were used last; wasm/board.cpp is the other side. A game itself is a value that
// never changes, so it needs no freeing, and is set up again here if its copy has been dropped.
import { checkFields, oneLine, typeOf, type Type } from "./arguments.js";
import { ruleRows, type Rules } from "./generated.js";
import { loaded } from "./loader.js";

/** The last turn first. */
interface Turns {
  readonly turn: number;
  readonly before: Turns | null;
}

export interface Game {
  readonly rules: Rules;
  /** As it was given. */
  readonly start: string;
  readonly turns: Turns | null;
  /** Where its copy was last. */
  slot: number;
}

const slots = new Array<Game | undefined>(64).fill(undefined);
let oldest = 0;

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

const claimSlot = (): number => (oldest = (oldest + 1) % slots.length);

export function turnsOf(game: Game): number[] {
  const turns = [];
  for (let last = game.turns; last; last = last.before) turns.push(last.turn);
  return turns.reverse();
}

/** Valid until another game is used. */
export function slotOf(game: Game): number {
  if (slots[game.slot] === game) return game.slot;
  const { instance } = loaded();
  const slot = claimSlot();
  chooseRules(game.rules);
  instance.call("set_up", slot, game.start);
  for (const turn of turnsOf(game)) instance.direct._merel_play(slot, turn);
  slots[slot] = game;
  return (game.slot = slot);
}

/** The game that is in that slot now. */
const settle = ({ rules, start }: Game, turns: Turns | null, slot: number): Game =>
  (slots[slot] = { rules, start, turns, slot });

export function newGame(rules: Rules, start: string): Game {
  const game = { rules, start, turns: null, slot: 0 };
  slotOf(game);
  return game;
}

export function copyOf(game: Game): Game {
  const from = slotOf(game);
  const slot = claimSlot();
  loaded().instance.direct._merel_copy(slot, from);
  return settle(game, game.turns, slot);
}

export function after(game: Game, text: string): Game {
  const { instance } = loaded();
  const slot = slotOf(game);
  let turn = turnsByText.get(text);
  if (turn === undefined || !instance.direct._merel_play(slot, turn)) {
    turnText((turn = Number(instance.call("read_turn", slot, text))));
    instance.direct._merel_play(slot, turn);
  }
  return settle(game, { turn, before: game.turns }, slot);
}

export function before(game: Game): Game {
  const slot = slotOf(game);
  loaded().instance.direct._merel_undo(slot);
  return settle(game, game.turns?.before ?? null, slot);
}

export function legalTurns(game: Game): string[] {
  const { direct } = loaded().instance;
  const at = direct._merel_legal_turns(slotOf(game)) >>> 2;
  // A new turn's text may grow the memory, and so replace this view of it.
  const texts = new Array<string>(direct.HEAP32[at] ?? 0);
  for (let index = 0; index < texts.length; ++index) texts[index] = turnText(direct.HEAP32[at + 1 + index] ?? 0);
  return texts;
}

// TypeScript's types do not bind a caller in JavaScript, so what comes in is checked here.
import { MerelError } from "./error.js";

const typeNames = {
  String: "a string",
  Number: "a number",
  Boolean: "true or false",
  Array: "an array",
  Object: "an object",
  Function: "a function",
  AbortSignal: "an AbortSignal",
};

export type Type = keyof typeof typeNames;

export function typeOf(value: unknown): string {
  return typeof value === "function" ? "Function" : Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  return typeNames[typeOf(value) as Type] ?? `a ${typeOf(value)}`;
}

export function refuse(what: string, wanted: string, value: unknown): never {
  throw new MerelError(`${what} must be ${wanted}, not ${describe(value)}`);
}

export function checkType(what: string, type: Type, value: unknown): void {
  if (typeOf(value) !== type) refuse(what, typeNames[type], value);
}

export function oneLine(text: string): string {
  if (/[\r\n]/.test(text)) throw new MerelError(`${JSON.stringify(text)} must be one line`);
  return text;
}

/** Any field may be left out or undefined. `noun` is what one of them is called. */
export function checkFields(noun: string, types: Record<string, Type>, fields: unknown): void {
  const names = Object.keys(types).join(", ");
  if (typeOf(fields) !== "Object") refuse(`the ${noun}s`, `an object with any of ${names}`, fields);
  for (const [name, value] of Object.entries(fields as object)) {
    const type = Object.hasOwn(types, name) && types[name];
    if (!type) throw new MerelError(`there is no ${noun} ${name}; there are ${names}`);
    if (value !== undefined) checkType(name, type, value);
  }
}

// The protocol's options, from JavaScript's values.
import { checkType } from "./arguments.js";
import { MerelError } from "./error.js";
import { loaded } from "./loader.js";

/** The protocol's names, in lower case, and a `Board`'s. */
const boardRules = new Map([
  ["flying", "flying"],
  ["nmoverule", "noMillLimit"],
  ["countplacements", "countPlacements"],
  ["uci_variant", "variant"],
  ["variant", "variant"],
  ["fullboard", "fullBoard"],
]);

export function oneLine(text: string): string {
  if (/[\r\n]/.test(text)) throw new MerelError(`${JSON.stringify(text)} must be one line`);
  return text;
}

/** The protocol only remarks on a missing folder, and by then has let go of the old one. */
export function tablePathAssignment(what: string, folder: string): string {
  checkType(what, "String", folder);
  if (folder === "" || folder === "<empty>") return "TablePath value <empty>";
  if (!loaded().platform.isFolder(folder)) throw new MerelError(`${what}: ${folder} is not a folder`);
  return oneLine(`TablePath value ${folder}`);
}

function assignment([name, value]: [string, unknown]): string {
  const key = name.trim().toLowerCase();
  const rule = boardRules.get(key);
  if (rule) throw new MerelError(`${name} is a rule, and a search takes those from its board: new Board({ ${rule} })`);
  if (key === "tablepath") return tablePathAssignment(name, value as string);
  return oneLine(`${name} value ${value === "" ? "<empty>" : String(value)}`);
}

/** Each as `<Name> value <value>`. */
export function assignments(options: object): string[] {
  checkType("the options", "Object", options);
  return Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(assignment);
}

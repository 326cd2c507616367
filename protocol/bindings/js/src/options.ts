// The protocol's options, from JavaScript's values.
import { checkType, oneLine } from "./arguments.js";
import { MerelError } from "./error.js";
import { ruleOptions, ruleRows } from "./generated.js";
import { loaded } from "./loader.js";

/** The protocol only remarks on a missing folder, and by then has let go of the old one. */
export function tablePathAssignment(what: string, folder: string): string {
  checkType(what, "String", folder);
  if (folder === "" || folder === "<empty>") return "TablePath value <empty>";
  if (!loaded().platform.exists(folder)) throw new MerelError(`${what}: ${folder} is not a folder or a file`);
  return oneLine(`TablePath value ${folder}`);
}

/** Each search would undo it. */
function refuseRule(name: string, key: string): void {
  const isNamed = (other: string): boolean => other.toLowerCase() === key;
  const row = ruleRows.find(({ option, field }) => isNamed(option) || isNamed(field));
  if (!row && !ruleOptions.some(isNamed)) return;
  const example = row ? `: new Board({ ${row.field} })` : "";
  throw new MerelError(`${name} is a rule, and a search takes those from its board${example}`);
}

function assignment([name, value]: [string, unknown]): string {
  const key = name.trim().toLowerCase();
  refuseRule(name, key);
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

// The source of src/generated.ts: the games and the rules as the engine has them, and the files of data.
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const union = (names) => names.map((name) => JSON.stringify(name)).join(" | ");
const literal = (value) => JSON.stringify(value, null, 2);

function ruleMember({ field, help, choices, usual }) {
  const type = field === "variant" ? "Variant" : choices.length > 0 ? union(choices) : typeof usual;
  const byDefault = usual === -1 ? "-1, the game's own" : usual;
  return `  /** ${help[0].toUpperCase()}${help.slice(1)}. By default ${byDefault}. */\n  readonly ${field}: ${type};`;
}

/** `tables` is what wasm/tables.cpp gives, and `checksums` has one for the module and for each file of data. */
export function generate(tables, checksums) {
  const files = Object.keys(checksums).filter((name) => name !== "merel");
  const titleOf = (file) => {
    const { title } = tables.variants.find(({ name }) => file.split("-").includes(name));
    return `the ${file.startsWith("endings") ? "endings" : "network"} of ${title}`;
  };
  const rules = tables.rules.map((rule) => ({ ...rule, field: camelCase(rule.field) }));
  // In the order of their names, a line's points go from one end to the other.
  const variants = tables.variants.map(({ name, lines, ...row }) => [
    name,
    { ...row, lines: lines.map((line) => line.toSorted()) },
  ]);
  return `// Written by generate.js.

/** ${tables.variants.map(({ title }) => title).join(", ")}. */
export type Variant = ${union(variants.map(([name]) => name))};

/** A file of the package's networks/, without its .bin: a game's network, or its endings. */
export type DataFile = ${union(files)};

export interface Rules {
${rules.map(ruleMember).join("\n")}
}

export interface RuleRow {
  readonly option: string;
  readonly flag: string;
  readonly field: keyof Rules;
  readonly help: string;
  readonly choices: readonly string[];
  readonly usual: string | number | boolean;
}

export const ruleRows: readonly RuleRow[] = ${literal(rules)};

/** Of every dialect. */
export const ruleOptions: readonly string[] = ${literal(tables.ruleOptions)};

export const variantRows: Record<
  Variant,
  { title: string; stones: number; endgameLimit: number; network: Variant & DataFile; lines: [string, string, string][] }
> = ${JSON.stringify(Object.fromEntries(variants))};

export const checksums: Record<DataFile | "merel", number> = ${literal(checksums)};

export const dataTitles: Record<DataFile, string> = ${literal(Object.fromEntries(files.map((file) => [file, titleOf(file)])))};
`;
}

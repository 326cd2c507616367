// The source of src/generated.ts: the games and the rules as the engine has them, and each game's network.
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const union = (names) => names.map((name) => JSON.stringify(name)).join(" | ");
const literal = (value) => JSON.stringify(value, null, 2);

function ruleMember({ field, help, choices, usual }) {
  const type = field === "variant" ? "Variant" : choices.length > 0 ? union(choices) : typeof usual;
  const byDefault = usual === -1 ? "-1, the game's own" : usual;
  return `  /** ${help[0].toUpperCase()}${help.slice(1)}. By default ${byDefault}. */\n  readonly ${field}: ${type};`;
}

/** Each URL is spelt out, so that a bundler finds the file. */
function networkEntry([name, checksum]) {
  return `  ${name}: { url: () => new URL("./networks/${name}.bin", import.meta.url), checksum: ${checksum} },`;
}

/** `tables` is what wasm/tables.cpp gives, and `checksums` has one for each network. */
export function generate(tables, checksums) {
  const rules = tables.rules.map((rule) => ({ ...rule, field: camelCase(rule.field) }));
  // In the order of their names, a line's points go from one end to the other.
  const variants = tables.variants.map(({ name, lines, ...row }) => [
    name,
    { ...row, lines: lines.map((line) => line.toSorted()) },
  ]);
  return `// Written by generate.js.

/** ${tables.variants.map(({ title }) => title).join(", ")}. */
export type Variant = ${union(variants.map(([name]) => name))};

/** The games that have a network of their own. */
export type Network = ${union(Object.keys(checksums))};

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
  { title: string; stones: number; endgameLimit: number; network: Network; lines: [string, string, string][] }
> = ${JSON.stringify(Object.fromEntries(variants))};

export const networkFiles: Record<Network, { url(): URL; checksum: number }> = {
${Object.entries(checksums).map(networkEntry).join("\n")}
};
`;
}

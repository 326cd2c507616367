#!/usr/bin/env node
// `npx merel`: the protocol on standard input and output.
import { parseArgs } from "node:util";

import { oneLine } from "./arguments.js";
import { messageOf } from "./error.js";
import { ruleRows, variantRows } from "./generated.js";
import { init, MerelError, version } from "./node.js";
import { Driver, tablePathAssignment } from "./node-core.js";

const flagHelp: [flag: string, help: string][] = [
  ["--dialect NAME", "uci, ugi, gbgp or sanmill; by default the front-end's greeting chooses"],
  ["--option NAME=VALUE", "another default for an option, as in Level=easy; may be repeated"],
  ...ruleRows.map(({ flag, choices, usual, help }): [string, string] => {
    const values = choices.join("|") || (typeof usual === "number" ? "N" : "on|off");
    return [`--${flag} ${values}`, help];
  }),
  ["--tables DIR|none", "solved tables; by default where merel solve writes them"],
  ["--version", "show the version"],
  ["-h, --help", "show this help"],
];

const titles = Object.values(variantRows).map(({ title }) => title);
const flagWidth = Math.max(...flagHelp.map(([flag]) => flag.length));
const usage = `Usage: merel [options]
Merel is an engine for ${titles.slice(0, -1).join(", ")} and ${titles.at(-1)}.
It reads UCI-style commands on standard input; type help there for a list.
This is its WebAssembly build. Subcommands such as play and solve are in the native program.

Options:
${flagHelp.map(([flag, help]) => `  ${flag.padEnd(flagWidth)}  ${help}`).join("\n")}`;

/** Node reads no more at once, so after such a chunk more is waiting. */
const fullChunk = 1 << 16;

function fail(error: unknown, status: number): void {
  console.error(`merel: ${messageOf(error)}`);
  process.exitCode = status;
}

async function speak(dialect: string | undefined, presets: string[]): Promise<void> {
  const { stdin, stdout } = process;
  const driver = await Driver.open({
    dialect,
    presets,
    onLine: (line) => stdout.write(`${line}\n`),
    onFlow: (wanted) => (wanted ? stdin.resume() : stdin.pause()),
  });
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(`cannot write to standard output: ${error.message}`, 1);
    driver.report("abandon");
  });
  stdin.setEncoding("utf8");
  stdin.on("data", (chunk: string) => driver.isOver || driver.receive(chunk, chunk.length >= fullChunk));
  stdin.on("end", () => driver.report("end_input"));

  const error = await driver.closed;
  stdin.destroy();
  if (error) throw error;
}

async function tablePresets(folder: string | undefined): Promise<string[]> {
  if (folder === undefined) return [];
  await init();
  return [tablePathAssignment("--tables", folder === "none" ? "" : folder)];
}

function readFlags() {
  try {
    return parseArgs({
      options: {
        ...Object.fromEntries(ruleRows.map(({ flag }) => [flag, { type: "string" as const }])),
        dialect: { type: "string" },
        option: { type: "string", multiple: true },
        tables: { type: "string" },
        version: { type: "boolean" },
        help: { type: "boolean", short: "h" },
      },
    }).values;
  } catch (error) {
    throw new MerelError(`${messageOf(error)}\n\n${usage}`);
  }
}

function rulePresets(flags: Record<string, unknown>): string[] {
  return ruleRows.filter(({ flag }) => flag in flags).map(({ option, flag }) => `${option} value ${flags[flag]}`);
}

try {
  const flags = readFlags();
  const options = (flags.option ?? []).map((option) => option.replace("=", " value "));
  const presets = [...options, ...rulePresets(flags)].map(oneLine);
  if (flags.help) console.log(usage);
  else if (flags.version) console.log(`Merel ${version}`);
  else await speak(flags.dialect, [...(await tablePresets(flags.tables)), ...presets]);
} catch (error) {
  fail(error, error instanceof Error && error.name === "MerelError" ? 2 : 1);
}

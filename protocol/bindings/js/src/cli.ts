#!/usr/bin/env node
// `npx merel`: the protocol on standard input and output.
import { parseArgs } from "node:util";

import { init, MerelError, version } from "./node.js";
import { oneLine, tablePathAssignment } from "./options.js";
import { Session } from "./session.js";

const usage = `Usage: merel [options]
Merel is an engine for Nine Men's Morris, Lasker Morris and Twelve Men's Morris.
It reads UCI-style commands on standard input; type help there for a list.
This is its WebAssembly build. Subcommands such as play and solve are in the native program.

Options:
  --dialect NAME       uci, ugi, gbgp or sanmill; by default the front-end's greeting chooses
  --option NAME=VALUE  another default for an option, as in Level=easy; may be repeated
  --variant NAME       nine, lasker or twelve: the game, as --option UCI_Variant=NAME would choose it
  --full-board NAME    loss or draw; likewise for FullBoard
  --tables DIR|none    solved tables; by default where merel solve writes them
  --version            show the version
  -h, --help           show this help`;

const fullChunk = 1 << 16;
/** More than the Interpreter accepts, so that it refuses a line that is cut here. */
const keptOfLine = 1 << 21;

function fail(error: unknown, status: number): void {
  console.error(`merel: ${error instanceof Error ? error.message : error}`);
  process.exitCode = status;
}

async function speak(dialect: string, presets: string[]): Promise<void> {
  const { stdin, stdout } = process;
  const session = await Session.open(dialect, presets, (line) => stdout.write(`${line}\n`));
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(`cannot write to standard output: ${error.message}`, 1);
    session.abandon();
  });

  let unfinished = "";
  stdin.setEncoding("utf8");
  stdin.on("data", (chunk: string) => {
    const lines = chunk.split(/[\r\n]/);
    lines[0] = (unfinished + lines[0]).slice(0, keptOfLine);
    unfinished = lines.pop() ?? "";
    session.receive(lines, chunk.length >= fullChunk || unfinished !== "");
  });
  stdin.on("end", () => {
    session.receive([unfinished]);
    session.endInput();
  });

  const error = await session.closed;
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
        dialect: { type: "string" },
        option: { type: "string", multiple: true },
        variant: { type: "string" },
        "full-board": { type: "string" },
        tables: { type: "string" },
        version: { type: "boolean" },
        help: { type: "boolean", short: "h" },
      },
    }).values;
  } catch (error) {
    throw new MerelError(`${(error as Error).message}\n\n${usage}`);
  }
}

try {
  const flags = readFlags();
  const presets = (flags.option ?? []).map((option) => option.replace("=", " value "));
  if (flags.variant !== undefined) presets.push(`UCI_Variant value ${oneLine(flags.variant)}`);
  if (flags["full-board"] !== undefined) presets.push(`FullBoard value ${oneLine(flags["full-board"])}`);
  if (flags.help) console.log(usage);
  else if (flags.version) console.log(`Merel ${version}`);
  else await speak(flags.dialect ?? "", [...(await tablePresets(flags.tables)), ...presets]);
} catch (error) {
  fail(error, error instanceof MerelError ? 2 : 1);
}

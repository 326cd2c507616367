import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const nativeProgram = process.env.MEREL_PROGRAM;
export const wasmProgram = "node_modules/.bin/merel";

/** Twelve men fill the board, with no mill. */
export const fillingTurns = "a7 d7 g7 g4 g1 d1 a1 a4 d6 b6 f4 f6 d2 f2 b4 b2 c5 d5 e5 e4 e3 d3 c3 c4".split(" ");

export const readCheckout = (path) => readFileSync(join(process.env.MEREL_CHECKOUT, path), "utf8");

export function run(program, args, input = "", env = {}) {
  return execFileSync(program, args, { input, encoding: "utf8", stdio: "pipe", env: { ...process.env, ...env } });
}

/** The rows of the native `merel bench`. */
export function nativeBench() {
  const rows = [...run(nativeProgram, ["bench"]).matchAll(/^(\S+ [wb] \d \d \d+) +(\S+) +(\d+)$/gm)];
  return rows.map(([, position, move, nodes]) => ({ position, move, nodes: Number(nodes) }));
}

/** A block of this language in the manual's page. */
export function example(language, index = 0) {
  return [...readCheckout("docs/javascript.md").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))][index][1];
}

/** White's d6 can run between two mills. */
export const runningMill = "....B.B./WWW..BB./W.W.B... w 0 0 0";
/** White's f6 closes two lines at once. */
export const doubleMill = "....BBB./WW.WW.../....B... w 5 5 0";

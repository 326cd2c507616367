import { checkType } from "./arguments.js";

/** One line of a search, at one depth. Scores are for the player to move. */
export interface Info {
  depth: number;
  seldepth: number;
  /** 1 for the best line. */
  multipv: number;
  /** 100 to a stone. Absent if `mate` is there. */
  cp?: number;
  /** A proven end, in whole moves; negative if the mover loses. */
  mate?: number;
  /** Chances of a win, a draw and a loss in thousandths, with the option `UCI_ShowWDL`. */
  wdl?: number[];
  nodes: number;
  nps: number;
  hashfull: number;
  tbhits?: number;
  /** In milliseconds. */
  time: number;
  pv: string[];
}

/** Undefined for any other line of the protocol. */
export function parseInfo(line: string): Info | undefined {
  checkType("the line", "String", line);
  const [head = "", pv] = line.split(" pv ");
  if (!head.startsWith("info depth ") || pv === undefined) return undefined;
  const fields = [...head.matchAll(/([a-z]+)((?: -?\d+)+)/g)].map(([, name, values = ""]) => {
    const numbers = values.trim().split(" ").map(Number);
    return [name, name === "wdl" ? numbers : numbers[0]];
  });
  return { ...Object.fromEntries(fields), pv: pv.split(" ") };
}

export { Board } from "./board.js";
export type { BoardOptions, Ending, Move, Outcome, Point, Rules, Side, State, Turn } from "./board.js";
export { Engine } from "./engine.js";
export type { Level, Limit, Options, Probe, SearchResult } from "./engine.js";
export { MerelError } from "./error.js";
export { parseInfo, type Info } from "./info.js";
export { init, type NetworkSource, type WasmSource } from "./init.js";
export { variants, type Variant, type VariantInfo } from "./variants.js";

export const version: string = MEREL_VERSION;

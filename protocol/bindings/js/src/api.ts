export type { Difficulty, Hint, MoveValue, Probe, Puzzle, Result, ReviewRow, Value } from "./answers.js";
export { Board } from "./board.js";
export type { BoardOptions, Ending, Move, Outcome, Point, Side, State, Turn } from "./board.js";
export { Engine } from "./engine.js";
export type { Level, Limit, Options, PuzzleOptions, ReviewLimit, ReviewOptions, SearchOptions, SearchResult, Watch } from "./engine.js";
export { MerelError } from "./error.js";
export type { DataFile, Rules, Variant } from "./generated.js";
export { parseInfo, type Info } from "./info.js";
export { init } from "./init.js";
export type { NetworkSource, PocketReader, PocketSource, WasmSource } from "./sources.js";
export { variants, type VariantInfo } from "./variants.js";

export const version: string = MEREL_VERSION;

// The engine, and the downloads that it needs.
import { Engine, init, variants, type Board, type Hint, type Level, type Move, type Options, type Variant } from "merel";

import { Download } from "./download.js";
import { inPageColours } from "./players.js";

const thinkMilliseconds = 1000;

/** Naming all the turns could keep the engine from its book. */
const among = (board: Board, choices: readonly Move[]): readonly Move[] | undefined =>
  choices.length < board.legalMoves().length ? choices : undefined;

export class Computer {
  /** The pocket file, for every engine of the page. */
  tables: Blob | "" = "";
  /** Called when one of them finds it damaged, which shows only where it is read. */
  onDamage = (): void => undefined;

  #engine!: Engine;
  #networks = new Map<Variant, Download>();
  /** Each file that is waited for, unless the signal is aborted. */
  #waits = new Set<{ download: Download; signal?: AbortSignal }>();

  constructor(private readonly onDownload: () => void) {}

  get awaited(): Download | null {
    return [...this.#waits].find(({ signal }) => !signal?.aborted)?.download ?? null;
  }

  async start(): Promise<void> {
    const wasm = await this.#waitFor(new Download("merel.wasm", this.onDownload));
    await init(wasm, (variant) => this.#network(variant).bytes);
    this.#engine = await this.startEngine();
  }

  async startEngine(options: Options = {}): Promise<Engine> {
    const engine = await Engine.start(options);
    engine.onLine((line) => /^info string .*pocket file .* is damaged/.test(line) && this.onDamage());
    return engine;
  }

  async useTables(tables: Blob | ""): Promise<void> {
    await this.#engine.configure({ TablePath: tables });
    this.tables = tables;
  }

  /** The best of `choices`. */
  async choose(board: Board, choices: readonly Move[], level: Level, signal: AbortSignal): Promise<Move | undefined> {
    signal.onabort = () => this.#engine.stop();
    // Only `max` needs the network.
    if (level === "max") await this.loadNetwork(board.rules.variant, signal);
    // Without a seed, `max` would play the same game every time.
    const [, { move: best }] = await Promise.all([
      this.#engine.configure({ Level: level, Seed: 1 + Math.floor(Math.random() * 1e9) }),
      this.#engine.search(board, { movetime: thinkMilliseconds, searchmoves: among(board, choices) }),
    ]);
    return choices.find(({ move }) => move === best);
  }

  /** The best of `choices`, and why. */
  async hint(board: Board, choices: readonly Move[], signal: AbortSignal): Promise<(Move & Hint) | undefined> {
    signal.onabort = () => this.#engine.stop();
    await this.loadNetwork(board.rules.variant, signal);
    const hint = await this.#engine.hint(board, { searchmoves: among(board, choices) });
    const turn = choices.find(({ move }) => move === hint.move);
    return turn && { ...turn, ...hint, reason: inPageColours(hint.reason, board) };
  }

  /** Were an engine to wait for it, so would every later search. Rejects if `signal` was aborted meanwhile. */
  async loadNetwork(variant: Variant, signal: AbortSignal): Promise<void> {
    await this.#waitFor(this.#network(variant), signal);
    signal.throwIfAborted();
  }

  #network(game: Variant): Download {
    const variant = variants()[game].network;
    const download = this.#networks.get(variant) ?? new Download(`networks/${variant}.bin`, this.onDownload);
    this.#networks.set(variant, download);
    return download;
  }

  async #waitFor(download: Download, signal?: AbortSignal): Promise<Uint8Array> {
    if (download.state !== "done") {
      const wait = { download, signal };
      this.#waits.add(wait);
      download.retry();
      this.onDownload();
      await download.bytes;
      this.#waits.delete(wait);
      this.onDownload();
    }
    return download.bytes;
  }
}

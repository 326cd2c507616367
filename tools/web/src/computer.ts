// The engine, and the downloads that it needs.
import { Engine, init, type Board, type DataFile, type Hint, type Level, type Move, type Options } from "merel";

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
  #files = new Map<DataFile, Download>();
  /** Each file that is waited for, unless the signal is aborted. */
  #waits = new Set<{ download: Download; signal?: AbortSignal }>();

  constructor(private readonly onDownload: () => void) {}

  get awaited(): Download | null {
    return [...this.#waits].find(({ signal }) => !signal?.aborted)?.download ?? null;
  }

  /** Starts again each awaited download that is stuck. */
  retry(): void {
    for (const { download } of this.#waits) download.retry();
  }

  async start(): Promise<void> {
    const packed = await this.#waitFor(new Download("merel.wasm.zz", this.onDownload));
    const unpacked = new Blob([packed as BlobPart]).stream().pipeThrough(new DecompressionStream("deflate"));
    const wasm = await new Response(unpacked).arrayBuffer();
    await init(wasm, (name) => this.#file(name).bytes);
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
    if (level === "max") await this.loadData(board, signal);
    // Without a seed, `max` would play the same game every time.
    const options = { Level: level, Seed: 1 + Math.floor(Math.random() * 1e9), signal };
    const limit = { movetime: thinkMilliseconds, searchmoves: among(board, choices) };
    const { move: best } = await this.#engine.search(board, limit, options);
    return choices.find(({ move }) => move === best);
  }

  /** The best of `choices`, and why. */
  async hint(board: Board, choices: readonly Move[], signal: AbortSignal): Promise<(Move & Hint) | undefined> {
    await this.loadData(board, signal);
    const hint = await this.#engine.hint(board, { searchmoves: among(board, choices) }, { signal });
    const turn = choices.find(({ move }) => move === hint.move);
    return turn && { ...turn, ...hint, reason: inPageColours(hint.reason, board) };
  }

  /** Were an engine to wait for them, so would every later search. Rejects if `signal` was aborted meanwhile. */
  async loadData(board: Board, signal: AbortSignal): Promise<void> {
    await Promise.all(board.dataFiles().map((name) => this.#waitFor(this.#file(name), signal)));
    signal.throwIfAborted();
  }

  #file(name: DataFile): Download {
    const download = this.#files.get(name) ?? new Download(`networks/${name}.bin`, this.onDownload);
    this.#files.set(name, download);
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

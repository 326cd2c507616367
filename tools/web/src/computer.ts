// The engine, and the downloads that it needs.
import { Engine, init, type Board, type Level, type Move, type Variant } from "merel";

import { Download } from "./download.js";

const thinkMilliseconds = 1000;

export class Computer {
  /** The file that the start, or the present search, is waiting for. */
  awaited: Download | null = null;

  #engine!: Engine;
  #networks = new Map<Variant, Download>();

  constructor(private readonly onDownload: () => void) {}

  async start(): Promise<void> {
    const wasm = await this.#waitFor(new Download("merel.wasm", this.onDownload));
    await init(wasm, (variant) => this.#network(variant).bytes);
    this.#engine = await Engine.start();
  }

  /** The best of `choices`, or undefined once `signal` is aborted. */
  async choose(board: Board, choices: readonly Move[], level: Level, signal: AbortSignal): Promise<Move | undefined> {
    signal.onabort = () => {
      this.awaited = null;
      this.#engine.stop();
    };
    // Only `max` needs the network. Were the engine to wait for it, so would every later search.
    if (level === "max") await this.#waitFor(this.#network(board.rules.variant));
    if (signal.aborted) return undefined;
    // Naming all the turns could keep the engine from its book.
    const searchmoves = choices.length < board.legalMoves().length ? choices : undefined;
    // Without a seed, `max` would play the same game every time.
    const [, { move: best }] = await Promise.all([
      this.#engine.configure({ Level: level, Seed: 1 + Math.floor(Math.random() * 1e9) }),
      this.#engine.search(board, { movetime: thinkMilliseconds, searchmoves }),
    ]);
    return signal.aborted ? undefined : choices.find(({ move }) => move === best);
  }

  #network(variant: Variant): Download {
    const download = this.#networks.get(variant) ?? new Download(`networks/${variant}.bin`, this.onDownload);
    this.#networks.set(variant, download);
    return download;
  }

  async #waitFor(download: Download): Promise<Uint8Array> {
    if (download.state !== "done") {
      this.awaited = download;
      download.retry();
      this.onDownload();
      await download.bytes;
      if (this.awaited === download) this.awaited = null;
      this.onDownload();
    }
    return download.bytes;
  }
}

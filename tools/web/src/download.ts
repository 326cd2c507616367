import { isServed, readFile } from "./files.js";

/** A download that is silent for this long goes on, but the player may start it again. */
const stallMilliseconds = 5000;

/** One of the engine's files on its way, however many tries that takes. */
export class Download {
  /** Never rejects: after a failure it waits for `retry`. */
  readonly bytes: Promise<Uint8Array>;
  state: "running" | "stalled" | "failed" | "done" = "running";
  /** From 0 to 1. */
  fraction = 0;
  /** Why it failed. */
  cause = "";

  #resolve!: (bytes: Uint8Array) => void;
  #attempt = new AbortController();
  #stallTimer: number | undefined;

  constructor(
    readonly name: string,
    private readonly onChange: () => void,
  ) {
    this.bytes = new Promise((resolve) => (this.#resolve = resolve));
    void this.#start("default");
  }

  get isStuck(): boolean {
    return this.state === "stalled" || this.state === "failed";
  }

  /** Past the cache, which may hold a damaged file. */
  retry(): void {
    if (this.isStuck) void this.#start("reload");
  }

  async #start(cache: RequestCache): Promise<void> {
    this.#attempt.abort();
    const { signal } = (this.#attempt = new AbortController());
    const onProgress = (fraction: number): void => {
      this.fraction = fraction;
      this.#enter("running");
    };
    onProgress(0);
    try {
      this.#resolve(await readFile(this.name, { signal, cache, onProgress }));
      this.#enter("done");
    } catch (error) {
      if (signal.aborted) return;
      // Each browser has its own words for a broken connection.
      this.cause = error instanceof TypeError ? "no connection" : (error as Error).message;
      this.#enter("failed");
    }
  }

  #enter(state: Download["state"]): void {
    this.state = state;
    clearTimeout(this.#stallTimer);
    if (state === "running" && isServed) this.#stallTimer = setTimeout(() => this.#enter("stalled"), stallMilliseconds);
    this.onChange();
  }
}

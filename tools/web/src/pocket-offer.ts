// The part of the coach's dialog that offers the pocket file.
import { MerelError } from "merel";

import type { Computer } from "./computer.js";
import { byId, setText } from "./dom.js";
import { isServed } from "./files.js";
import { download, findKept, forgetPocket, keepPage, offeredSize } from "./pocket-store.js";

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;

export class PocketOffer {
  #state: "offered" | "running" | "broken" | "kept" = "offered";
  #size = 0;
  #attempt = new AbortController();

  constructor(
    private readonly computer: Computer,
    private readonly remark: (words: string) => void,
  ) {}

  /** Gives the engine what is kept. A browser keeps files only for a page that comes by HTTPS or from its own machine. */
  async start(): Promise<void> {
    if (!isServed || !isSecureContext) return;
    byId("show-coach").addEventListener("click", () => void this.#offer().catch(() => undefined));
    byId("get-pocket").onclick = () => void this.#press();
    addEventListener("online", () => this.#state === "broken" && void this.#download());
    this.computer.onDamage = () => {
      if (this.#state !== "kept") return;
      const words = "The file of exact answers is damaged, and has been removed.";
      this.remark(words);
      void this.#remove(words);
    };
    // A private window may refuse all storage.
    await this.#useKept().catch(() => undefined);
  }

  async #offer(): Promise<void> {
    if (this.#state !== "offered") return;
    const size = await offeredSize();
    const { file } = await findKept();
    if (size === null || this.#state !== "offered") return;
    this.#size = size;
    const words = "Exact answers in every position of Nine Men's Morris with flying, also with no connection.";
    this.#show(words, `${file.size > 0 ? "Go on downloading" : "Download"}${size > 0 ? ` ${megabytes(size)}` : ""}`);
  }

  async #press(): Promise<void> {
    if (this.#state === "running") return this.#attempt.abort();
    return this.#state === "kept" ? this.#remove("Removed.") : this.#download();
  }

  async #remove(words: string): Promise<void> {
    this.#state = "offered";
    await forgetPocket();
    await this.computer.useTables("");
    this.#show(words, "Download again");
  }

  async #download(): Promise<void> {
    const { signal } = (this.#attempt = new AbortController());
    const onProgress = (bytes: number): void => this.#show("Downloading…", "Pause", bytes);
    this.#state = "running";
    onProgress(0);
    void navigator.storage.persist?.();
    try {
      // Or two tabs would write pieces over each other's.
      await navigator.locks.request("merel.pocket", { signal }, () => download(signal, onProgress));
      await this.#useKept();
    } catch (error) {
      this.#state = signal.aborted ? "offered" : "broken";
      const cause = error instanceof TypeError ? "no connection" : (error as Error).message;
      this.#show(signal.aborted ? "Paused." : `The download has stopped: ${cause}.`, "Go on downloading");
    }
  }

  async #useKept(): Promise<void> {
    const { file, isWhole } = await findKept();
    if (!isWhole) return;
    try {
      await this.computer.useTables(file);
    } catch (error) {
      if (!(error instanceof MerelError)) throw error;
      await forgetPocket();
      throw new Error("the server's file is not one that this page can read", { cause: error });
    }
    this.#state = "kept";
    const show = (words: string): void => this.#show(`Max and the coach are exact in Nine Men's Morris${words}`, `Remove ${megabytes(file.size)}`);
    show(".");
    // Each visit brings the copy up to date.
    keepPage().then(
      () => this.#state === "kept" && show(", also with no connection."),
      () => undefined,
    );
  }

  #show(words: string, action: string, received?: number): void {
    const bar = byId<HTMLProgressElement>("pocket progress");
    byId("pocket").hidden = false;
    setText(byId("pocket p"), words);
    setText(byId("get-pocket"), action);
    bar.hidden = received === undefined;
    if (received && this.#size > 0) bar.value = received / this.#size;
  }
}

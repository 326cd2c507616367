// Carries out the steps of a Sequencer (protocol/session/sequencer.hpp), which decides the order of commands. That runs
// in this thread's instance of the module, and the commands in the engine's thread.
import { readData } from "./data.js";
import { MerelError, messageOf } from "./error.js";
import { dataTitles, type DataFile, type Rules } from "./generated.js";
import { loaded, loadOnce, type Thread } from "./loader.js";
import type { Instance } from "./module.js";
import type { PocketBytes } from "./pocket.js";
import { PONDER_HIT, STOP, Signals } from "./signals.js";
import type { Context, Notice } from "./thread.js";

export interface Peer {
  dialect?: string;
  presets: string[];
  onLine(line: string): void;
  /** If the peer can hold its input back: whether it is to send more. */
  onFlow?(wanted: boolean): void;
}

/** Follows one command. */
export interface Observer {
  context?: Context;
  line?(line: string): void;
  done(): void;
  dropped(error: Error): void;
}

/** As wasm/sequencer.cpp writes it. */
interface Step {
  kind: "run" | "finish" | "stop" | "ponderhit" | "close" | "read" | "wait";
  number: number;
  isSearch: boolean;
  tooLong: boolean;
}

/** What the engine's thread is doing. */
interface Running {
  number: number;
  signals?: Signals;
  stopped?: boolean;
  needsFiles?: boolean;
  /** It cannot hear `stop`. */
  isDeaf?: boolean;
}

/** The number of the session's start, which comes before the first request. */
const opening = 0;

let sessions = 0;
/** Those that this thread's instance has too. */
const endings = new Set<DataFile>();

export class Driver {
  /** Resolves when the session is over, with the error that ended it, if any. */
  readonly closed: Promise<Error | undefined>;

  #id = ++sessions;
  #instance: Instance = loaded().instance;
  #peer: Peer;
  #thread: Thread;
  #resolveClosed!: (error: Error | undefined) => void;
  #observers = new Map<number, Observer>();
  #received = 0;
  /** Those that the engine has, unless a command of the caller's own may have changed them. */
  #rules: Rules | undefined;
  #running: Running | undefined;
  #advancing = false;
  #over = false;

  static async open(peer: Peer): Promise<Driver> {
    await loadOnce();
    const driver = new Driver(peer);
    await new Promise<void>((done, dropped) => driver.#observers.set(opening, { done, dropped }));
    return driver;
  }

  private constructor(peer: Peer) {
    const { platform, module } = loaded();
    const { dialect = "", presets } = (this.#peer = peer);
    const signals = new Signals();
    this.closed = new Promise((resolve) => (this.#resolveClosed = resolve));
    this.#running = { number: opening, signals };
    this.#thread = platform.startThread({
      notice: (notice) => this.#hear(notice),
      error: (error) => this.#close(error),
    });
    const dataFolders = platform.dataFolders();
    this.#thread.post({ type: "open", module, signals: signals.handle, dialect, presets, dataFolders });
    this.#instance.call("open_sequencer", this.#id, peer.onFlow !== undefined);
  }

  get isOver(): boolean {
    return this.#over;
  }

  /**
   * `moreWaiting`: the sender has already written more than this. `observer` follows a text of one line.
   * Returns the number of the last request.
   */
  receive(text: string, moreWaiting = false, observer?: Observer): number {
    if (this.#over) throw new Error("the engine has quit");
    const before = this.#received;
    this.#received = Number(this.#instance.call("receive", this.#id, text, moreWaiting));
    if (this.#received === before) observer?.done();
    else if (observer) this.#observers.set(this.#received, observer);
    const number = this.#received;
    this.#advance();
    return number;
  }

  /** Stops that request, or drops it if it waits. */
  cancel(number: number): void {
    if (this.#over) return;
    this.#instance.call("cancel", this.#id, number);
    this.#advance();
  }

  /** The JSON of a value, unless the probe is for the engine's thread or has to wait its turn. */
  probeAtOnce(slot: number): string {
    return this.#over || this.#running || this.#advancing ? "" : this.#instance.call("probe", this.#id, slot);
  }

  /** In place of any that it had, also for the commands that wait. */
  givePocket(bytes: PocketBytes): void {
    if (!this.#over) this.#thread.post({ type: "pocket", bytes });
  }

  /** As the Sequencer's methods of these names. */
  report(event: "end_input" | "abandon" | "stop_searches"): void {
    if (this.#over) return;
    // Neither of these would end soon.
    if (event === "abandon" && (this.#running?.needsFiles || this.#running?.isDeaf)) return this.#close();
    this.#instance.call(event, this.#id);
    this.#advance();
  }

  #hear(notice: Notice): void {
    const running = this.#running;
    if (!running) return;
    switch (notice.type) {
      case "text":
        return this.#write(notice.text, running.number);
      case "fatal":
        return this.#close(notice.refused ? new MerelError(notice.message) : new Error(notice.message));
      case "needs-files":
        return void this.#fetchFiles(running, notice.names);
      case "searching":
        running.isDeaf = !notice.hearsSignals;
        this.#instance.call("search_began", this.#id, notice.infinite, notice.ponder);
        break;
      case "done":
        if (notice.tablePath !== undefined) this.#instance.call("use_tables", this.#id, true, notice.tablePath);
        if (running.number === opening) this.#finish(opening);
        else this.#instance.call("command_done", this.#id, notice.closingLines, notice.skipped);
    }
    this.#advance();
  }

  /** A download that nobody waits for any more goes on, for the sake of a later search. */
  async #fetchFiles(running: Running, names: DataFile[]): Promise<void> {
    if (running.stopped) return this.#thread.post({ type: "skip" });
    running.needsFiles = true;
    const fetchFile = async (name: DataFile): Promise<void> => {
      try {
        const bytes = await readData(name);
        if (name.startsWith("endings") && !endings.has(name)) this.#instance.call("load", name, bytes);
        endings.add(name);
        if (!this.#over) this.#thread.post({ type: "file", name, bytes });
      } catch (error) {
        const failure = `cannot load ${dataTitles[name]}: ${messageOf(error)}`;
        if (this.#running === running) this.#thread.post({ type: "skip", failure: failure.replace(/\s+/g, " ") });
      }
    };
    await Promise.all(names.map(fetchFile));
    running.needsFiles = false;
  }

  #advance(): void {
    // A listener may send a command while a reply is written. The loop below comes to it.
    if (this.#advancing) return;
    this.#advancing = true;
    while (!this.#over && this.#takeStep());
    this.#advancing = false;
    if (!this.#over) this.#thread.hold(this.#running !== undefined);
  }

  /** False if there was none. */
  #takeStep(): boolean {
    const reply = this.#instance.call("next_step", this.#id);
    const headEnd = reply.indexOf("\n");
    const { kind, number, isSearch, tooLong }: Step = JSON.parse(reply.slice(0, headEnd));
    const text = reply.slice(headEnd + 1);
    if (kind !== "run") this.#write(text, number);
    switch (kind) {
      case "run":
        this.#running = { number, signals: isSearch ? new Signals() : undefined };
        this.#thread.post({ type: "run", line: text, tooLong, signals: this.#running.signals?.handle, context: this.#contextOf(number) });
        break;
      case "finish":
        this.#finish(number);
        break;
      case "stop":
        this.#stop();
        break;
      case "ponderhit":
        this.#running?.signals?.raise(PONDER_HIT);
        break;
      case "close":
        this.#close();
        break;
      default:
        this.#peer.onFlow?.(kind === "read");
        return false;
    }
    return true;
  }

  #contextOf(number: number): Context | undefined {
    const context = this.#observers.get(number)?.context;
    const isKnown = context?.rules === this.#rules;
    this.#rules = context?.rules;
    return context && { ...context, rules: isKnown ? undefined : context.rules && { ...context.rules } };
  }

  #stop(): void {
    if (!this.#running) return;
    this.#running.stopped = true;
    this.#running.signals?.raise(STOP);
    if (this.#running.needsFiles) this.#thread.post({ type: "skip" });
  }

  #write(text: string, number: number): void {
    for (const line of text.split("\n").slice(0, -1)) {
      this.#observers.get(number)?.line?.(line);
      this.#peer.onLine(line);
    }
  }

  #finish(number: number): void {
    if (this.#running?.number === number) {
      this.#running.signals?.dispose();
      this.#running = undefined;
    }
    this.#observers.get(number)?.done();
    this.#observers.delete(number);
  }

  #close(error?: Error): void {
    if (this.#over) return;
    this.#over = true;
    this.#thread.terminate();
    this.#running?.signals?.dispose();
    this.#running = undefined;
    this.#instance.call("close_sequencer", this.#id);
    this.#instance.call("use_tables", this.#id, false, "");
    for (const observer of this.#observers.values()) observer.dropped(error ?? new Error("the engine has quit"));
    this.#observers.clear();
    this.#resolveClosed(error);
  }
}

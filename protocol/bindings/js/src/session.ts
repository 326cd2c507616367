// Decides when each command runs and when a search ends, as protocol/session/session.cpp does for the native program.
// The Interpreter in the engine's thread knows what the commands mean. docs/protocol.md has the order.
import { MerelError } from "./error.js";
import { loaded, loadOnce } from "./loader.js";
import { readNetwork } from "./networks.js";
import { PONDER_HIT, STOP, Signals } from "./signals.js";
import type { Notice, Thread } from "./thread.js";
import { variants, type Variant } from "./variants.js";

type Kind = "nothing" | "unknown" | "isready" | "go" | "eval" | "stop" | "ponderhit" | "quit" | "other";

/** Follows one command. */
export interface Observer {
  line(line: string): void;
  done(): void;
  dropped(error: Error): void;
}

interface Request {
  kind: Kind;
  line: string;
  observer?: Observer;
  /** A search that is to end as soon as it begins. */
  stopped?: boolean;
}

/** A search, from its start until its closing lines are written. */
interface Search {
  infinite: boolean;
  pondering: boolean;
  stopping: boolean;
  /** Any `stop` or `ponderhit` from here on is for that one. */
  goWaiting: boolean;
  /** Where in the backlog the commands begin that have yet to have their effect on it. */
  heeded: number;
  newlyBegun: boolean;
}

interface Job {
  request: Request;
  signals?: Signals;
  /** Whether it waits for a network. */
  loading?: boolean;
  search?: Search;
  closingLines?: string;
}

/** Input with no gap this long is one script, even if a pipe hands it over in pieces. */
const scriptPauseMilliseconds = 100;

const isEndless = (search: Search): boolean => !search.stopping && (search.infinite || search.pondering);

export class Session {
  /** Resolves when the session is over, with the error that ended it, if any. */
  readonly closed: Promise<Error | undefined>;

  #thread: Thread;
  #onLine: (line: string) => void;
  #resolveClosed!: (error: Error | undefined) => void;
  #backlog: Request[] = [];
  #front = 0; // of the backlog, since shift() is slow on a long script
  #job: Job | undefined;
  #advancing = false;

  // These three tell the tail of a long script from a `quit` that someone sends later.
  #lastInput = -Infinity;
  #inputFollowsPause = true;
  #inputWasWaiting = false;

  #inputEnded = false;
  #quitting = false;
  #over = false;

  static async open(dialect: string, presets: string[], onLine: (line: string) => void): Promise<Session> {
    await loadOnce();
    return new Promise((resolve, reject) => {
      const observer = { line: () => undefined, done: () => resolve(session), dropped: reject };
      const session: Session = new Session(dialect, presets, onLine, observer);
    });
  }

  private constructor(dialect: string, presets: string[], onLine: (line: string) => void, opening: Observer) {
    const { platform, module } = loaded();
    const signals = new Signals();
    this.#onLine = onLine;
    this.closed = new Promise((resolve) => (this.#resolveClosed = resolve));
    this.#job = { request: { kind: "other", line: "", observer: opening }, signals };
    this.#thread = platform.startThread(
      { module, dialect, presets, signals: signals.handle },
      { notice: (notice) => this.#hear(notice), error: (error) => this.#close(error) },
    );
  }

  /** `moreWaiting`: the sender has already written more than this. */
  receive(lines: readonly string[], moreWaiting = false): void {
    const now = performance.now();
    this.#inputFollowsPause = now - this.#lastInput >= scriptPauseMilliseconds;
    this.#lastInput = now;
    for (const line of lines) this.#enqueue(line);
    this.#advance();
    this.#inputWasWaiting = moreWaiting;
  }

  /** One command, whose own reply is wanted. */
  request(line: string, observer: Observer): void {
    this.#enqueue(line, observer);
    this.#advance();
  }

  /** Unlike the protocol's `stop`, which is for the last `go` alone. */
  stopSearches(): void {
    for (const request of [this.#job?.request, ...this.#backlog.slice(this.#front)]) {
      if (request?.kind === "go") request.stopped = true;
    }
    this.#advance();
  }

  endInput(): void {
    this.#inputEnded = true;
    this.#advance();
  }

  /** Stops the search, drops the waiting commands, then closes. */
  abandon(): void {
    this.#quitting = true;
    this.#advance();
  }

  get isOver(): boolean {
    return this.#over;
  }

  #enqueue(line: string, observer?: Observer): void {
    const kind = loaded().instance.call("kind", line) as Kind;
    if (this.#over) observer?.dropped(new Error("the engine has quit"));
    else if (kind === "nothing") observer?.done();
    else this.#backlog.push({ kind, line, observer });
  }

  #hear(notice: Notice): void {
    const job = this.#job;
    if (!job) return;
    switch (notice.type) {
      case "text":
        return this.#write(notice.text, job.request);
      case "failed":
        return this.#close(notice.refused ? new MerelError(notice.message) : new Error(notice.message));
      case "needs-network":
        return void this.#loadNetwork(job, notice.variant);
      case "searching":
        job.search = { ...notice, stopping: false, goWaiting: false, heeded: this.#front, newlyBegun: true };
        break;
      case "done":
        job.closingLines = notice.closingLines;
    }
    this.#advance();
  }

  /** Without it the command is refused, and the next one tries again. */
  async #loadNetwork(job: Job, variant: Variant): Promise<void> {
    job.loading = true;
    this.#advance();
    try {
      const network = await readNetwork(variant);
      if (!this.#over) this.#post(job, network);
    } catch (error) {
      const cause = (error instanceof Error ? error.message : String(error)).replace(/\s+/g, " ");
      const refusal = `info string error: cannot load the network of ${variants()[variant].title}: ${cause}\n`;
      job.closingLines = refusal + (job.request.kind === "go" ? "bestmove none\n" : "");
    }
    job.loading = false;
    this.#advance();
  }

  #post({ request: { kind, line }, signals }: Job, network?: Uint8Array): void {
    this.#thread.post({ line, signals: signals?.handle, evaluates: kind === "go" || kind === "eval", network });
  }

  #write(text: string, { observer }: Request): void {
    for (const line of text.split("\n").slice(0, -1)) {
      observer?.line(line);
      this.#onLine(line);
    }
  }

  #advance(): void {
    // A listener may send a command while a reply is written. The loop below comes to it.
    if (this.#advancing) return;
    this.#advancing = true;
    while (!this.#over && (this.#job ? this.#tend(this.#job) : this.#runNext()));
    this.#advancing = false;
    if (!this.#over) this.#thread.hold(this.#job !== undefined);
  }

  /** Whether the job is over. */
  #tend(job: Job): boolean {
    // A download may never end.
    if (job.loading && this.#quitting) this.#close();
    if (job.search) this.#steer(job, job.search);
    if (job.closingLines === undefined || (job.search && isEndless(job.search))) return false;
    this.#job = undefined;
    job.signals?.dispose();
    this.#write(job.closingLines, job.request);
    job.request.observer?.done();
    return true;
  }

  /** Whether there was anything to do. */
  #runNext(): boolean {
    const request = this.#quitting ? undefined : this.#backlog[this.#front];
    if (!request) {
      if (this.#quitting || this.#inputEnded) this.#close();
      return false;
    }
    if (++this.#front * 2 >= this.#backlog.length) {
      this.#backlog.splice(0, this.#front);
      this.#front = 0;
    }
    if (request.kind === "quit") {
      this.#quitting = true;
      request.observer?.done();
    } else if (request.kind !== "nothing") {
      const signals = request.kind === "go" ? new Signals() : undefined;
      this.#job = { request, signals };
      this.#post(this.#job);
    }
    return true;
  }

  #steer(job: Job, search: Search): void {
    if (job.request.stopped) search.stopping = true;
    // What follows the end of a search is no concern of it; `isready` then comes after its `bestmove`.
    while (!search.stopping && !this.#quitting) {
      const request = this.#backlog[search.heeded];
      if (!request) break;
      ++search.heeded;
      if (this.#heed(request, job, search)) {
        request.kind = "nothing";
        request.observer?.done();
      }
    }
    search.newlyBegun = false;
    if (this.#quitting || (this.#inputEnded && isEndless(search))) search.stopping = true;
    if (search.stopping) job.signals?.raise(STOP);
  }

  /** Gives a waiting command its effect on the search, and says whether it is thereby done. */
  #heed(request: Request, job: Job, search: Search): boolean {
    switch (request.kind) {
      case "nothing":
        return false;
      case "isready":
        return this.#answerHere(request);
      case "unknown":
        // A slip of the finger must not end a long analysis.
        return isEndless(search) && this.#answerHere(request);
      case "stop":
        if (search.goWaiting) return false;
        search.stopping = true;
        return true;
      case "ponderhit":
        if (search.goWaiting) return false;
        search.pondering = false;
        job.signals?.raise(PONDER_HIT);
        return true;
      default:
        if (isEndless(search)) {
          search.stopping = true;
        } else if (request.kind === "quit") {
          const scripted = search.newlyBegun || this.#inputWasWaiting || (search.goWaiting && !this.#inputFollowsPause);
          this.#quitting = !scripted;
        }
        if (request.kind === "go") search.goWaiting = true;
        return false;
    }
  }

  /** For what needs no game, while the engine's thread is busy: this thread has an Interpreter too. */
  #answerHere(request: Request): true {
    this.#write(loaded().instance.replyTo(request.line), request);
    return true;
  }

  #close(error?: Error): void {
    if (this.#over) return;
    this.#over = true;
    this.#thread.terminate();
    this.#job?.signals?.dispose();
    for (const request of [this.#job?.request, ...this.#backlog.slice(this.#front)]) {
      request?.observer?.dropped(error ?? new Error("the engine has quit"));
    }
    this.#job = undefined;
    this.#backlog = [];
    this.#resolveClosed(error);
  }
}

// The engine's thread, which runs one command at a time, and the messages to and from it.
import { MerelError, messageOf } from "./error.js";
import type { Variant } from "./generated.js";
import { Instance } from "./module.js";
import type { PocketBytes } from "./pocket.js";
import { pocketReader } from "./pocket-reader.js";
import { canWatch, watchSignals, type SignalHandle } from "./signals.js";

export interface Setup {
  dialect: string;
  presets: string[];
  /** Where to look for tables. */
  dataFolders: string[];
}

/** `open` comes first. It and each `run` are answered by one `done` or `fatal`. */
export type Order =
  | ({ type: "open"; module: WebAssembly.Module; signals: SignalHandle } & Setup)
  // Only a search has signals.
  | { type: "run"; line: string; tooLong: boolean; signals?: SignalHandle }
  // Either answers `needs-network`. A network is also kept if it comes too late for that.
  | { type: "network"; variant: Variant; bytes: Uint8Array }
  | { type: "pocket"; bytes: PocketBytes }
  | { type: "skip"; failure?: string };

export type Notice =
  | { type: "text"; text: string }
  | { type: "searching"; infinite: boolean; ponder: boolean; hearsSignals: boolean }
  | { type: "needs-network"; variant: Variant }
  | { type: "done"; closingLines: string; skipped: boolean }
  | { type: "fatal"; message: string; refused: boolean };

/** As wasm/interpreter.cpp describes it. */
interface Task {
  infinite: boolean;
  ponder: boolean;
  network: Variant | null;
}

const cannotStop = "stop cannot reach a search: serve the page over HTTP, and allow blob: in its policy's connect-src";

/** In the worker: returns the handler of its messages. */
export function serve(post: (notice: Notice) => void): (order: Order) => Promise<void> {
  let instance: Instance;
  let hearsSignals: boolean;
  // The module's weights are zeros until they are loaded, so a task that reads them must wait.
  const networks = new Set<Variant>();
  let awaited: Variant | undefined;

  function done(closingLines: string, skipped = false): void {
    awaited = undefined;
    post({ type: "done", closingLines, skipped });
  }

  /** False if it is refused. */
  function beginSearch({ infinite, ponder }: Task, signals: SignalHandle): boolean {
    if (!hearsSignals && (infinite || ponder)) return false;
    if (hearsSignals) instance.host.signals = watchSignals(signals, ponder);
    else instance.host.write(`info string ${cannotStop}\n`);
    post({ type: "searching", infinite, ponder, hearsSignals });
    return true;
  }

  function run(line: string, tooLong: boolean, signals?: SignalHandle): void {
    const task: Task | null = JSON.parse(instance.call("execute", line, tooLong));
    if (!task) return done("");
    // Reading a record asks for signals too, and those of the last search are over.
    if (!signals) instance.host.signals = () => 0;
    if (signals && !beginSearch(task, signals)) return done(instance.call("skip", cannotStop), true);
    if (!task.network || networks.has(task.network)) return done(instance.call("run"));
    awaited = task.network;
    post({ type: "needs-network", variant: awaited });
  }

  async function obey(order: Order): Promise<void> {
    switch (order.type) {
      case "open":
        hearsSignals = canWatch(order.signals);
        instance = await Instance.create(order.module);
        instance.host.write = (text) => post({ type: "text", text });
        return done(instance.call("open_interpreter", order.dialect, order.presets, order.dataFolders));
      case "run":
        return run(order.line, order.tooLong, order.signals);
      case "network":
        instance.call("load_network", order.variant, order.bytes);
        networks.add(order.variant);
        if (awaited === order.variant) done(instance.call("run"));
        return;
      case "pocket":
        instance.host.readPocket = pocketReader(order.bytes);
        return;
      case "skip":
        if (awaited) done(instance.call("skip", order.failure ?? ""), true);
    }
  }

  return (order) =>
    obey(order).catch((error: unknown) => {
      post({ type: "fatal", message: messageOf(error), refused: error instanceof MerelError });
    });
}

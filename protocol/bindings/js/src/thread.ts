// The engine's thread, which runs one command at a time, and the messages to and from it.
import createRuntime from "merel:runtime";

import { MerelError, messageOf } from "./error.js";
import { ruleRows, type DataFile, type Rules } from "./generated.js";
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

/** What a method of Engine sends along with its command, so that it all takes one message. */
export interface Context {
  /** Left out if they are those of the last command. */
  rules?: Rules;
  position?: string;
  /** For this command alone, each as `<Name> value <value>`. `setoption` only checks them. */
  options: string[];
}

/** `open` comes first. It and each `run` are answered by one `done` or `fatal`. */
export type Order =
  | ({ type: "open"; module: WebAssembly.Module; signals: SignalHandle } & Setup)
  // Only a search has signals.
  | { type: "run"; line: string; tooLong: boolean; signals?: SignalHandle; context?: Context }
  // Either answers `needs-files`. A file is also kept if it comes too late for that.
  | { type: "file"; name: DataFile; bytes: Uint8Array }
  | { type: "pocket"; bytes: PocketBytes }
  | { type: "skip"; failure?: string };

export type Notice =
  | { type: "text"; text: string }
  | { type: "searching"; infinite: boolean; ponder: boolean; hearsSignals: boolean }
  | { type: "needs-files"; names: DataFile[] }
  | { type: "done"; closingLines: string; skipped: boolean; tablePath?: string }
  | { type: "fatal"; message: string; refused: boolean };

/** As wasm/interpreter.cpp describes it. */
interface Task {
  infinite: boolean;
  ponder: boolean;
  files: DataFile[];
}

const cannotStop = "stop cannot reach a search: serve the page over HTTP, and allow blob: in its policy's connect-src";

/** In the worker: returns the handler of its messages. */
export function serve(post: (notice: Notice) => void): (order: Order) => Promise<void> {
  let instance: Instance;
  let hearsSignals: boolean;
  // Until they are loaded the module's weights are zeros and it has no tables, so a task that reads them must wait.
  const files = new Set<DataFile>();
  let awaited: DataFile[] | undefined;

  function done(closingLines: string, skipped = false): void {
    awaited = undefined;
    post({ type: "done", closingLines, skipped, tablePath: JSON.parse(instance.call("new_table_path")) ?? undefined });
  }

  /** False if it is refused. */
  function beginSearch({ infinite, ponder }: Task, signals: SignalHandle): boolean {
    if (!hearsSignals && (infinite || ponder)) return false;
    if (hearsSignals) instance.host.signals = watchSignals(signals, ponder);
    else instance.host.write(`info string ${cannotStop}\n`);
    post({ type: "searching", infinite, ponder, hearsSignals });
    return true;
  }

  function setUp({ rules, position }: Context): void {
    if (position === undefined) return;
    const settings = rules ? ruleRows.map(({ option, field }) => `setoption name ${option} value ${rules[field]}`) : [];
    for (const line of [...settings, position]) {
      if (instance.call("execute", line, false, []) !== "null") instance.host.write(instance.call("run"));
    }
  }

  function run({ line, tooLong, signals, context }: Order & { type: "run" }): void {
    // Reading a record asks for signals too, and those of the last search are over.
    instance.host.signals = () => 0;
    if (context) setUp(context);
    const task: Task | null = JSON.parse(instance.call("execute", line, tooLong, context?.options ?? []));
    if (!task) return done("");
    if (signals && !beginSearch(task, signals)) return done(instance.call("skip", cannotStop), true);
    awaited = task.files.filter((name) => !files.has(name));
    if (awaited.length === 0) return done(instance.call("run"));
    post({ type: "needs-files", names: awaited });
  }

  async function obey(order: Order): Promise<void> {
    switch (order.type) {
      case "open":
        hearsSignals = canWatch(order.signals);
        instance = await Instance.create(order.module, createRuntime);
        instance.host.write = (text) => post({ type: "text", text });
        return done(instance.call("open_interpreter", order.dialect, order.presets, order.dataFolders));
      case "run":
        return run(order);
      case "file":
        if (!files.has(order.name)) instance.call("load", order.name, order.bytes);
        files.add(order.name);
        if (awaited?.every((name) => files.has(name))) done(instance.call("run"));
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

// The engine's thread, which runs one command at a time, and the messages to and from it.
import { MerelError } from "./error.js";
import { Instance } from "./module.js";
import { canWatch, STOP, watchSignals, type SignalHandle } from "./signals.js";
import type { Variant } from "./variants.js";

/** The first message. `done` or `failed` answers it. */
export interface Setup {
  module: WebAssembly.Module;
  dialect: string;
  presets: string[];
  signals: SignalHandle;
}

/** One line of the protocol. Only a `go` has signals. `needs-network` leaves it undone, to be sent again. */
export interface Command {
  line: string;
  signals?: SignalHandle;
  /** Whether it needs its game's network. */
  evaluates: boolean;
  /** The second time. */
  network?: Uint8Array;
}

export type Notice =
  | { type: "text"; text: string }
  | { type: "needs-network"; variant: Variant }
  | { type: "searching"; infinite: boolean; pondering: boolean }
  | { type: "done"; closingLines: string }
  | { type: "failed"; message: string; refused: boolean };

export interface ThreadEvents {
  notice(notice: Notice): void;
  error(error: Error): void;
}

export interface Thread {
  post(command: Command): void;
  /** Whether it keeps the process alive. */
  hold(busy: boolean): void;
  terminate(): void;
}

const deafness = "stop cannot reach a search: serve the page over HTTP, and allow blob: in its policy's connect-src";

/** In the worker: returns the handler of its messages. */
export function serve(
  post: (notice: Notice) => void,
  environment?: Record<string, string>,
): (message: Setup | Command) => Promise<void> {
  let instance: Instance;
  let hearsSignals: boolean;
  const networks = new Set<Variant>();

  async function open({ module, dialect, presets, signals }: Setup): Promise<string> {
    hearsSignals = canWatch(signals);
    instance = await Instance.create(module, environment);
    instance.host.write = (text) => post({ type: "text", text });
    return instance.call("open", dialect, presets.join("\n"));
  }

  function execute({ line, signals }: Command): string {
    const task = instance.call("execute", line);
    if (!task) return "";
    const [infinite, pondering] = [task.includes("infinite"), task.includes("ponder")];
    if (hearsSignals) {
      instance.host.signals = signals ? watchSignals(signals, pondering) : () => 0;
      post({ type: "searching", infinite, pondering });
    } else {
      // A search with no limit would never end, so it ends at once.
      const endless = infinite || pondering;
      instance.host.signals = () => (endless ? STOP : 0);
      instance.host.write(`info string ${endless ? "error: " : ""}${deafness}\n`);
      post({ type: "searching", infinite: false, pondering: false });
    }
    return instance.call("run");
  }

  /** The module's weights are zeros until they are loaded, so nothing that evaluates gets past here without them. */
  function obey(command: Command): Notice {
    if (command.evaluates) {
      // Each dialect has its own options for the game, and only the Interpreter knows what they come to.
      const { variant }: { variant: Variant } = JSON.parse(instance.replyTo("state"));
      if (!networks.has(variant)) {
        if (!command.network) return { type: "needs-network", variant };
        instance.call("load_network", variant, command.network);
        networks.add(variant);
      }
    }
    return { type: "done", closingLines: execute(command) };
  }

  return async (message) => {
    try {
      post("line" in message ? obey(message) : { type: "done", closingLines: await open(message) });
    } catch (error) {
      const text = error instanceof Error ? error.message : String(error);
      post({ type: "failed", message: text, refused: error instanceof MerelError });
    }
  };
}

// One instance of the WebAssembly module; wasm/exports.hpp is the other side.
import createRuntime from "merel:runtime";

import { MerelError } from "./error.js";

/** The arguments of each export. */
interface Exports {
  board: [rules: string, start: string, history: string];
  push: [rules: string, start: string, history: string, turn: string];
  with_rules: [rules: string, start: string, history: string, newRules: string];
  variants: [];
  load_network: [variant: string, bytes: Uint8Array];
  open: [dialect: string, presets: string];
  kind: [line: string];
  execute: [line: string];
  run: [];
}

interface Host {
  write(text: string): void;
  signals(): number;
}

type Runtime = Record<`_merel_${keyof Exports}`, (...pointers: number[]) => number> & {
  ENV: Record<string, string>;
  HEAPU8: Uint8Array;
  UTF8ToString(pointer: number): string;
  stringToNewUTF8(text: string): number;
  _malloc(size: number): number;
  _free(pointer: number): void;
};

export class Instance {
  private constructor(
    private readonly runtime: Runtime,
    readonly host: Host,
  ) {}

  static async create(module: WebAssembly.Module, environment: Record<string, string> = {}): Promise<Instance> {
    const host: Host = { write: () => undefined, signals: () => 0 };
    const runtime = await new Promise((resolve, reject) => {
      createRuntime({
        host,
        preRun: [(starting: Runtime) => Object.assign(starting.ENV, environment)],
        instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
          WebAssembly.instantiate(module, imports).then(receive).catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
    return new Instance(runtime as Runtime, host);
  }

  call<Name extends keyof Exports>(name: Name, ...values: Exports[Name]): string {
    const { runtime } = this;
    const copies = values.map((value) => this.copyIn(value));
    const reply = runtime.UTF8ToString(runtime[`_merel_${name}`](...copies.flat()));
    for (const [pointer] of copies) runtime._free(pointer);
    if (reply.startsWith("-")) throw new MerelError(reply.slice(1));
    return reply.slice(1);
  }

  /** Runs a command that is done at once, and returns its reply instead of writing it. */
  replyTo(line: string): string {
    const { write } = this.host;
    let reply = "";
    this.host.write = (text) => (reply += text);
    try {
      this.call("execute", line);
    } finally {
      this.host.write = write;
    }
    return reply;
  }

  /** The arguments by which C++ takes it. */
  private copyIn(value: string | Uint8Array): [pointer: number, ...size: number[]] {
    const { runtime } = this;
    // A NUL would end the text in C++, and hide the rest of it.
    if (typeof value === "string") return [runtime.stringToNewUTF8(value.replaceAll("\0", "\uFFFD"))];
    const pointer = runtime._malloc(value.length);
    if (pointer === 0) throw new Error("Merel is out of memory");
    runtime.HEAPU8.set(value, pointer);
    return [pointer, value.length];
  }
}

// One instance of the WebAssembly module; wasm/exports.hpp is the other side.
import createRuntime from "merel:runtime";

import { MerelError } from "./error.js";

/** The arguments of each export. */
interface Exports {
  board: [rules: string, start: string, history: string];
  push: [rules: string, start: string, history: string, turn: string];
  with_rules: [rules: string, start: string, history: string, newRules: string];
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
  UTF8ToString(pointer: number): string;
  stringToNewUTF8(text: string): number;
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

  call<Name extends keyof Exports>(name: Name, ...texts: Exports[Name]): string {
    const { runtime } = this;
    // A NUL would end the text in C++, and hide the rest of it.
    const pointers = texts.map((text) => runtime.stringToNewUTF8(text.replaceAll("\0", "\uFFFD")));
    const reply = runtime.UTF8ToString(runtime[`_merel_${name}`](...pointers));
    for (const pointer of pointers) runtime._free(pointer);
    if (reply.startsWith("-")) throw new MerelError(reply.slice(1));
    return reply.slice(1);
  }
}

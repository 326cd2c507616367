// One instance of the WebAssembly module; wasm/exports.hpp is the other side.
import createRuntime from "merel:runtime";

import { MerelError } from "./error.js";

type List = readonly string[];

/** The arguments of each export. */
interface Exports {
  board: [rules: List, start: string, history: List];
  push: [rules: List, start: string, history: List, turn: string];
  with_rules: [rules: List, start: string, history: List, newRules: List];
  read: [rules: List, text: string];
  pgn: [rules: List, start: string, history: List, record: string, tags: List];

  check_pocket: [head: Uint8Array, size: number];

  open_sequencer: [session: number, senderWaits: boolean];
  close_sequencer: [session: number];
  receive: [session: number, text: string, moreWaiting: boolean];
  end_input: [session: number];
  abandon: [session: number];
  stop_searches: [session: number];
  search_began: [session: number, infinite: boolean, ponder: boolean];
  command_done: [session: number, closingLines: string, failed: boolean];
  next_step: [session: number];

  open_interpreter: [dialect: string, presets: List, dataFolders: List];
  load_network: [variant: string, bytes: Uint8Array];
  execute: [line: string, tooLong: boolean];
  run: [];
  skip: [failure: string];
}

interface Host {
  write(text: string): void;
  signals(): number;
  readPocket(offset: number, into: Uint8Array): number;
}

type Runtime = Record<`_merel_${keyof Exports}`, (...pointers: number[]) => number> & {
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

  static async create(module: WebAssembly.Module): Promise<Instance> {
    const host: Host = { write: () => undefined, signals: () => 0, readPocket: () => -1 };
    const runtime = await new Promise((resolve, reject) => {
      createRuntime({
        host,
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
    const pointers: number[] = [];
    const numbers = values.flatMap((value) => {
      if (typeof value === "number" || typeof value === "boolean") return Number(value);
      const pointer = this.copyIn(value);
      if (pointer === 0) throw new Error("Merel is out of memory");
      pointers.push(pointer);
      return value instanceof Uint8Array ? [pointer, value.length] : pointer;
    });
    const reply = runtime.UTF8ToString(runtime[`_merel_${name}`](...numbers));
    for (const pointer of pointers) runtime._free(pointer);
    if (reply.startsWith("-")) throw new MerelError(reply.slice(1));
    return reply.slice(1);
  }

  private copyIn(value: string | List | Uint8Array): number {
    const { runtime } = this;
    if (value instanceof Uint8Array) {
      const pointer = runtime._malloc(value.length);
      if (pointer !== 0) runtime.HEAPU8.set(value, pointer);
      return pointer;
    }
    const text = typeof value === "string" ? value : value.map((item) => `${item}\n`).join("");
    // A NUL would end the text in C++, and hide the rest of it.
    return runtime.stringToNewUTF8(text.replaceAll("\0", "\uFFFD"));
  }
}

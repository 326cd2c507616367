// One instance of the WebAssembly module; wasm/exports.hpp is the other side.
import { MerelError } from "./error.js";

type List = readonly string[];

/** The arguments of each export. */
interface Exports {
  choose_rules: [rules: List];
  set_up: [slot: number, start: string];
  read_turn: [slot: number, turn: string];
  turn_text: [turn: number];
  position: [slot: number, atStart: boolean];
  state: [slot: number];
  with_chosen_rules: [slot: number];
  read: [text: string];
  pgn: [slot: number, record: string, tags: List];
  data_files: [];

  use_tables: [session: number, isOpen: boolean, tablePath: string];
  probe: [session: number, slot: number];
  check_pocket: [head: Uint8Array, size: number];

  open_sequencer: [session: number, senderWaits: boolean];
  close_sequencer: [session: number];
  receive: [session: number, text: string, moreWaiting: boolean];
  end_input: [session: number];
  abandon: [session: number];
  stop_searches: [session: number];
  cancel: [session: number, request: number];
  search_began: [session: number, infinite: boolean, ponder: boolean];
  command_done: [session: number, closingLines: string, failed: boolean];
  next_step: [session: number];

  open_interpreter: [dialect: string, presets: List, dataFolders: List];
  load: [name: string, bytes: Uint8Array];
  execute: [line: string, tooLong: boolean, options: List];
  new_table_path: [];
  run: [];
  skip: [failure: string];
}

interface Host {
  write(text: string): void;
  signals(): number;
  readPocket(offset: number, into: Uint8Array): number;
}

interface Direct {
  readonly HEAP32: Int32Array;
  _merel_play(slot: number, turn: number): number;
  _merel_undo(slot: number): void;
  _merel_copy(slot: number, from: number): void;
  _merel_legal_turns(slot: number): number;
  _merel_is_whites_turn(slot: number): number;
  _merel_outcome(slot: number): number;
}

type Export = (...pointers: number[]) => number;

interface Runtime extends Direct, Record<`_merel_${keyof Exports}`, Export> {
  HEAPU8: Uint8Array;
  UTF8ToString(pointer: number): string;
  stringToNewUTF8(text: string): number;
  _malloc(size: number): number;
  _free(pointer: number): void;
}

/** Emscripten's run-time for one host. */
export type CreateRuntime = (settings: object) => Promise<unknown>;

export class Instance {
  readonly direct: Direct;
  private readonly exports = new Map<keyof Exports, Export>();

  private constructor(
    private readonly runtime: Runtime,
    readonly host: Host,
  ) {
    this.direct = runtime;
  }

  static async create(module: WebAssembly.Module, createRuntime: CreateRuntime): Promise<Instance> {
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
    const numbers: number[] = [];
    for (const value of values as (number | boolean | string | List | Uint8Array)[]) {
      const isCopied = typeof value !== "number" && typeof value !== "boolean";
      const number = isCopied ? this.copyIn(value) : Number(value);
      if (isCopied && number === 0) throw new Error("Merel is out of memory");
      if (isCopied) pointers.push(number);
      numbers.push(number);
      if (ArrayBuffer.isView(value)) numbers.push(value.length);
    }
    // Looking a name up that has just been put together would cost more than most calls.
    const work = this.exports.get(name) ?? runtime[`_merel_${name}`];
    this.exports.set(name, work);
    const reply = work(...numbers);
    for (const pointer of pointers) runtime._free(pointer);
    const text = runtime.UTF8ToString(reply + 1);
    if (runtime.HEAPU8[reply] === "-".charCodeAt(0)) throw new MerelError(text);
    return text;
  }

  private copyIn(value: string | List | Uint8Array): number {
    const { runtime } = this;
    if (ArrayBuffer.isView(value)) {
      const pointer = runtime._malloc(value.length);
      if (pointer !== 0) runtime.HEAPU8.set(value, pointer);
      return pointer;
    }
    const text = typeof value === "string" ? value : value.map((item) => `${item}\n`).join("");
    // A NUL would end the text in C++, and hide the rest of it.
    return runtime.stringToNewUTF8(text.replaceAll("\0", "\uFFFD"));
  }
}

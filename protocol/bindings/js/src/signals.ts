// How a search learns of `stop` and `ponderhit`, while its thread is too busy to take messages.
//
// With shared memory, each is a bit. A page has that only if its server sends special headers, so elsewhere each is a
// blob: URL, which the page revokes and the worker asks for now and then.

/** The bits are those of wasm/interpreter.cpp. */
export const STOP = 1;
export const PONDER_HIT = 2;
export type Signal = typeof STOP | typeof PONDER_HIT;

/** The part that is sent to the worker. */
export type SignalHandle = Int32Array | Record<Signal, string>;

const pollMilliseconds = 25;

/** The signals of one search. */
export class Signals {
  readonly handle: SignalHandle =
    typeof SharedArrayBuffer === "function"
      ? new Int32Array(new SharedArrayBuffer(4))
      : { [STOP]: URL.createObjectURL(new Blob()), [PONDER_HIT]: URL.createObjectURL(new Blob()) };

  raise(signal: Signal): void {
    if (this.handle instanceof Int32Array) Atomics.or(this.handle, 0, signal);
    else URL.revokeObjectURL(this.handle[signal]);
  }

  dispose(): void {
    this.raise(STOP);
    this.raise(PONDER_HIT);
  }
}

function isRevoked(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** In the worker, of signals not yet raised. False if the page is a file, or its policy forbids the requests. */
export function canWatch(handle: SignalHandle): boolean {
  return handle instanceof Int32Array || !isRevoked(handle[STOP]);
}

/** In the worker: a function that gives the signals raised so far, and is cheap to call often. */
export function watchSignals(handle: SignalHandle, pondering: boolean): () => number {
  if (handle instanceof Int32Array) return () => Atomics.load(handle, 0);
  let awaited: Signal[] = pondering ? [STOP, PONDER_HIT] : [STOP];
  let raised = 0;
  let nextPoll = performance.now() + pollMilliseconds;
  return () => {
    if (performance.now() >= nextPoll) {
      for (const signal of awaited) raised |= isRevoked(handle[signal]) ? signal : 0;
      awaited = awaited.filter((signal) => !(raised & signal));
      nextPoll = performance.now() + pollMilliseconds;
    }
    return raised;
  };
}

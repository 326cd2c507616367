// The package in Node.
import { existsSync } from "node:fs";
import { Worker } from "node:worker_threads";

import createRuntime from "merel:runtime";

import { dataFolders } from "./data-folders.js";
import { usePlatform } from "./node-core.js";

export { Board, Engine, MerelError, init, parseInfo, variants, version } from "./node-core.js";

usePlatform({
  createRuntime,
  exists: existsSync,
  readsBlobs: false,
  dataFolders,
  startThread(events) {
    // The caller's own flags, such as --input-type, are not for this file.
    const worker = new Worker(MEREL_WORKER_SOURCE, { eval: true, execArgv: [] });
    worker.on("message", events.notice).on("error", events.error);
    return {
      post: (order) => worker.postMessage(order),
      hold: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
});

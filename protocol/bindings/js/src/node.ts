// The package in Node.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

import { dataFolders } from "./data-folders.js";
import { usePlatform } from "./loader.js";

export * from "./api.js";

usePlatform({
  read: (url) => readFile(url),
  exists: existsSync,
  readsBlobs: false,
  dataFolders,
  startThread(events) {
    // The caller's own flags, such as --input-type, are not for this file.
    const worker = new Worker(new URL("./node-worker.cjs", import.meta.url), { execArgv: [] });
    worker.on("message", events.notice).on("error", events.error);
    return {
      post: (order) => worker.postMessage(order),
      hold: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
});

// The package in a browser.
import createRuntime from "merel:runtime";

import { usePlatform } from "./loader.js";
import type { Notice } from "./thread.js";

export * from "./api.js";

let workerUrl: string | undefined;

usePlatform({
  createRuntime,
  exists: () => false,
  readsBlobs: true,
  dataFolders: () => [],
  startThread(events) {
    workerUrl ??= URL.createObjectURL(new Blob([MEREL_WORKER_SOURCE], { type: "text/javascript" }));
    const worker = new Worker(workerUrl, { name: "merel" });
    worker.onmessage = ({ data }: MessageEvent<Notice>) => events.notice(data);
    worker.onerror = ({ message }) => {
      events.error(new Error(message || "Merel cannot start a Worker; allow blob: in the Content-Security-Policy"));
    };
    return {
      post: (order) => worker.postMessage(order),
      hold: () => undefined,
      terminate: () => worker.terminate(),
    };
  },
});

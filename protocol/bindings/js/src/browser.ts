// The package in a browser.
import { usePlatform } from "./loader.js";
import { bytesOf } from "./sources.js";
import type { Notice } from "./thread.js";

export * from "./api.js";

let workerUrl: string | undefined;

usePlatform({
  read: bytesOf,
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

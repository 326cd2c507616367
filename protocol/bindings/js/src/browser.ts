// The package in a browser.
import { download, usePlatform } from "./loader.js";
import type { Notice } from "./thread.js";

export * from "./api.js";

let workerUrl: string | undefined;

usePlatform({
  read: download,
  isFolder: () => false,
  startThread(setup, events) {
    workerUrl ??= URL.createObjectURL(new Blob([MEREL_WORKER_SOURCE], { type: "text/javascript" }));
    const worker = new Worker(workerUrl, { name: "merel" });
    worker.onmessage = ({ data }: MessageEvent<Notice>) => events.notice(data);
    worker.onerror = ({ message }) => {
      events.error(new Error(message || "Merel cannot start a Worker; allow blob: in the Content-Security-Policy"));
    };
    worker.postMessage(setup);
    return {
      post: (command) => worker.postMessage(command),
      hold: () => undefined,
      terminate: () => worker.terminate(),
    };
  },
});

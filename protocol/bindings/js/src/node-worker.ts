import { parentPort } from "node:worker_threads";

import { serve } from "./thread.js";

const handle = serve((notice) => parentPort?.postMessage(notice));
parentPort?.on("message", handle);

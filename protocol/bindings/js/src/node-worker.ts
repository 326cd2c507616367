import { parentPort } from "node:worker_threads";

import { serve } from "./thread.js";

// These say where `merel solve` has written the tables.
const names = ["HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"];
// Emscripten takes each character of a value for a byte.
const toBytes = (text = ""): string => Buffer.from(text).toString("latin1");
const environment = Object.fromEntries(names.map((name) => [name, toBytes(process.env[name])]));

parentPort?.on(
  "message",
  serve((notice) => parentPort?.postMessage(notice), environment),
);

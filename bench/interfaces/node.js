import { readFileSync } from "node:fs";

import * as merel from "merel";

import { measure } from "./driver.js";

const [feature, file, size, tables] = process.argv.slice(2);
const job = { feature, text: readFileSync(file, "utf8"), size: Number(size), tables };
console.log(await measure(merel, job, () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6));

// run.py puts the helpers of the tests beside this file.
import { readFileSync, writeFileSync } from "node:fs";

import { startBrowser } from "./chromium.js";

const [feature, file, size] = process.argv.slice(2);
const browser = await startBrowser();
const page = await browser.newPage();
writeFileSync("blank.html", "<!doctype html>");
await page.goto(`${browser.origin}/blank.html`);
const inPage = async (job) => {
  const { measure } = await import("/driver.js");
  return measure(await import("/node_modules/merel/dist/browser.js"), job, () => performance.now() / 1000);
};
console.log(await page.evaluate(inPage, { feature, text: readFileSync(file, "utf8"), size: Number(size) }));
await browser.close();

// Chromium, with a server.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { startServer } from "./server.js";

export function findProgram(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = paths.find(existsSync);
  if (!found) throw new Error(`these tests need ${names[0]} on the PATH`);
  return found;
}

export function launchChromium() {
  const executablePath = findProgram("chromium", "chromium-browser");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function startBrowser() {
  const browser = await launchChromium();
  const server = await startServer();
  return {
    origin: server.origin,
    async newPage(options) {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(120_000);
      return context.newPage();
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

// A server of the working directory that sends no special headers.
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";

const types = {
  ".html": "text/html",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".js": "text/javascript; charset=utf-8",
};

/** `faults` has, by a file's name, what sends it instead. `asked` has the name of each file that was asked for. */
export async function startServer(faults = {}) {
  const asked = [];
  const server = createServer((request, response) => {
    const path = `.${new URL(request.url, "http://localhost").pathname}`;
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    const name = path.split("/").at(-1);
    asked.push(name);
    response.setHeader("content-type", types[extname(path)] ?? "application/octet-stream");
    if (faults[name]) faults[name](response, readFileSync(path));
    else response.end(readFileSync(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    faults,
    asked,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

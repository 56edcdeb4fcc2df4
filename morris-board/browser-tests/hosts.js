// Hosts the page: by the real `morris serve` or, if MORRIS_SITE names its folder, as a static site.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const MORRIS =
  process.env.MORRIS_BIN ?? fileURLToPath(new URL("../../target/debug/morris", import.meta.url));
const SITE = process.env.MORRIS_SITE;
/** Options for the tests of one form alone. */
export const SERVED_ONLY = { skip: Boolean(SITE) && "it needs morris serve" };
export const STATIC_ONLY = { skip: !SITE && "it needs the static site" };

/** The static site has to work below the root of its host. */
const SUB_PATH = "/games/morris/";
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

export function scratch(t) {
  const dir = mkdtempSync(join(tmpdir(), "morris-"));
  t.after(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

async function runServer(t, { saves = scratch(t), port = 0, moveTime = 30, tables = "" } = {}) {
  const flags = ["--port", port, "--saves", saves, "--movetime", moveTime].map(String);
  const child = spawn(MORRIS, ["serve", "--no-open", ...flags], {
    env: { ...process.env, MORRIS_TABLES: tables },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const stop = () => (child.kill(), exited);
  t.after(stop);
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  assert.match(String(url), /^http:/, "morris serve did not start");
  return { url, saves, stop };
}

/** It has no index pages. `alter` may change a file on its way out, or withhold it with null. */
async function hostFiles(t, { port = 0, alter = (name, content) => content } = {}) {
  let bytesSent = 0;
  const server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, "http://localhost");
    const name = pathname.startsWith(SUB_PATH) && pathname.slice(SUB_PATH.length);
    const content = name && alter(name, await readFile(join(SITE, name)).catch(() => null));
    if (!content) return response.writeHead(404).end();
    bytesSent += content.length;
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    response
      .writeHead(200, { "Content-Type": type, "Content-Length": content.length })
      .end(content);
  });
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
  const stop = () => new Promise((done) => server.close(done).closeAllConnections());
  t.after(stop);
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}index.html`,
    stop,
    bytesSent: () => bytesSent,
  };
}

export const serve = SITE ? hostFiles : runServer;

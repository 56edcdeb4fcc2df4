import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { initSync, installFile, missingFiles, setFileReader } from "./dist/morris_js.js";

// Not `new URL(file, import.meta.url)`, which a bundler of server code turns into a web address.
const DIST = join(dirname(fileURLToPath(import.meta.url)), "dist");

initSync({ module: readFileSync(join(DIST, "morris_js_bg.wasm")) });
setFileReader((name) => readFileSync(join(DIST, name)));

/** @type {typeof import("./index.js").preload} */
export async function preload(rules) {
  for (const name of missingFiles(rules)) installFile(name, await readFile(join(DIST, name)));
}

export * from "./index.js";

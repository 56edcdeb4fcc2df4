import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { FILES } from "./dist/files.js";
import { initSync, installFile, missingFiles, setFileReader } from "./dist/morris_js.js";

initSync({ module: readFileSync(new URL("./dist/morris_js_bg.wasm", import.meta.url)) });
setFileReader((name) => readFileSync(FILES[name]));

/** @type {typeof import("./index.js").preload} */
export async function preload(rules) {
  for (const name of missingFiles(rules)) installFile(name, await readFile(FILES[name]));
}

export * from "./index.js";

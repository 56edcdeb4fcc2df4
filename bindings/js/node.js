import { readFileSync } from "node:fs";
import { initSync } from "./dist/morris_js.js";

initSync({ module: readFileSync(new URL("./dist/morris_js_bg.wasm", import.meta.url)) });

export * from "./index.js";

// Compiles the crate into `dist`, and puts the networks beside it.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, compile, shippedNetworks } from "../../tools/wasm/compile.js";

const DIST = join(ROOT, "bindings/js/dist");

rmSync(DIST, { recursive: true, force: true });
compile("morris-js", DIST);

const networks = shippedNetworks();
for (const [name, content] of networks) writeFileSync(join(DIST, name), content);

// Bundlers know this form of address, and copy the file.
const entries = networks.map(([name]) => `  "${name}": new URL("./${name}", import.meta.url),\n`);
writeFileSync(
  join(DIST, "files.js"),
  `/** @type {Record<string, URL>} */\nexport const FILES = {\n${entries.join("")}};\n`,
);

// The loaders' declarations need the types of a browser, which a program for Node.js lacks.
const declarations = join(DIST, "morris_js.d.ts");
const [offered, loaders] = readFileSync(declarations, "utf8").split("export type InitInput");
if (!loaders) throw new Error(`${declarations} has an unexpected form`);
writeFileSync(
  declarations,
  `${offered}export function initSync(from: { module: Uint8Array }): void;
export default function init(from: { module_or_path: object }): Promise<void>;
`,
);

// Before the module is loaded, the glue would fail with a property of `undefined`.
const glue = join(DIST, "morris_js.js");
const [classes, loading] = readFileSync(glue, "utf8").split("let wasmModule, wasmInstance, wasm;");
if (!loading) throw new Error(`${glue} has an unexpected form`);
writeFileSync(
  glue,
  `${classes}let wasmModule, wasmInstance;
let wasm = new Proxy({}, { get() { throw new Error("morris-engine is not loaded: await init() first"); } });
${loading.replaceAll("wasm !== undefined", "wasmInstance !== undefined")}`,
);

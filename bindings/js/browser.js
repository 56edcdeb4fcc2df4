import init from "./dist/morris_js.js";

// Bundlers know this form of address, and copy the file.
await init({ module_or_path: new URL("./dist/morris_js_bg.wasm", import.meta.url) });

export * from "./index.js";

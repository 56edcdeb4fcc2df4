import { FILES } from "./dist/files.js";
import init, { installFile, missingFiles, setFileReader } from "./dist/morris_js.js";

// Bundlers know this form of address, and copy the file.
await init({ module_or_path: new URL("./dist/morris_js_bg.wasm", import.meta.url) });

/** @type {(name: string, status: number) => Error} */
const refusal = (name, status) => new Error(`cannot download ${FILES[name]}: status ${status}`);

// A search returns no promise, so it has to wait for a network that was not preloaded.
setFileReader((name) => {
  const request = new XMLHttpRequest();
  request.open("GET", FILES[name], false);
  // Outside a worker such a request gives only text. In this encoding each character is a byte.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw refusal(name, request.status);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
});

/** @type {typeof import("./index.js").preload} */
export async function preload(rules) {
  for (const name of missingFiles(rules)) {
    const response = await fetch(FILES[name]);
    if (!response.ok) throw refusal(name, response.status);
    installFile(name, new Uint8Array(await response.arrayBuffer()));
  }
}

export * from "./index.js";

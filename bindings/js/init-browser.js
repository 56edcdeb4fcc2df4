import { FILES } from "./dist/files.js";
import load, { installFile, missingFiles, setFileReader } from "./dist/morris_js.js";

/** @type {(name: string, status: number) => Error} */
const refusal = (name, status) => new Error(`cannot download ${FILES[name]}: status ${status}`);

// A search returns no promise, so it has to wait for a network that was not preloaded.
/** @param {string} name */
function downloadAtOnce(name) {
  const request = new XMLHttpRequest();
  request.open("GET", FILES[name], false);
  // Outside a worker such a request gives only text. In this encoding each character is a byte.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw refusal(name, request.status);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** @type {Promise<void> | undefined} */
let loading;

/** @type {typeof import("./init.js").init} */
export function init() {
  // Bundlers know this form of address, and copy the file.
  loading ??= load({ module_or_path: new URL("./dist/morris_js_bg.wasm", import.meta.url) }).then(
    () => setFileReader(downloadAtOnce),
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** @type {typeof import("./index.js").preload} */
export async function preload(rules) {
  await init();
  for (const name of missingFiles(rules)) {
    const response = await fetch(FILES[name]);
    if (!response.ok) throw refusal(name, response.status);
    installFile(name, new Uint8Array(await response.arrayBuffer()));
  }
}

export * from "./index.js";

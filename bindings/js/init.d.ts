/** Loads the WebAssembly module. Await it before any other use. Further calls cost nothing. */
export function init(): Promise<void>;

export * from "./index.js";

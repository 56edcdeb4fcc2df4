import { init } from "./init-browser.js";

await init();

export { preload } from "./init-browser.js";
export * from "./index.js";

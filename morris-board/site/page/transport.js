// Takes the place of the page's own transport: the dispatcher runs here, and its jobs in workers.

import { forgetFailure, loadFile, loadNetwork } from "./large-files.js";
import init, { SiteDispatcher } from "./morris_site.js";
import { prepareForOffline } from "./offline.js";
import { search } from "./searches.js";
import { BrowserStorage } from "./storage.js";

export { watchDownloads } from "./large-files.js";

/** @type {ReturnType<typeof start> | undefined} */
let started;

async function start() {
  const module = await WebAssembly.compile(await loadFile("engine.wasm", "the engine"));
  await init({ module_or_path: module });
  const [entropy] = crypto.getRandomValues(new BigUint64Array(1));
  prepareForOffline();
  return { module, dispatcher: new SiteDispatcher(new BrowserStorage(), entropy) };
}

/**
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function send(request, signal) {
  const { module, dispatcher } = await (started ??= start()).catch((error) => {
    started = undefined;
    throw error;
  });
  // The player has acted, and should not wait out the pause after a failure.
  if ("action" in request || "opponent" in request) forgetFailure();
  const handled = dispatcher.handle(JSON.stringify(request));
  const { reply, job = "", networks: names } = handled;
  handled.free();
  if (reply) return JSON.parse(reply);
  const networks = [];
  for (const name of names) networks.push(await loadNetwork(name));
  return JSON.parse(dispatcher.finish(await search({ module, job, networks }, signal)));
}

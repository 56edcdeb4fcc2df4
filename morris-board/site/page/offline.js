// Lets the site open with no connection. Only secure origins can.

import { LARGE_FILES } from "./build-info.js";
import { forgetFailure, loadNetwork } from "./large-files.js";

/** Whoever installs the game expects all of it to work anywhere, and to stay. */
async function keepEverything() {
  navigator.storage?.persist();
  const networks = Object.keys(LARGE_FILES).filter((name) => name.endsWith(".nnue"));
  // What is missing is asked for again, and missed aloud, when it is needed.
  await Promise.all(networks.map(loadNetwork)).catch(forgetFailure);
}

export function prepareForOffline() {
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  // An app on an iPhone's home screen says so in a way of its own, and Safari has no event for it.
  const isOnHomeScreen = "standalone" in navigator && navigator.standalone;
  const asApp = matchMedia("(display-mode: standalone), (display-mode: fullscreen)");
  if (isOnHomeScreen || asApp.matches) keepEverything();
  addEventListener("appinstalled", keepEverything);
}

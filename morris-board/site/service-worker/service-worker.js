// Serves the page from a cache. A new build takes over once every tab of the old one has closed, so
// that a tab never mixes the two. `build.js` puts `BUILD` in front of this file.

/* global BUILD */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = new URL(".", location.href).pathname;
const PAGE_CACHES = `morris page ${SITE} `;
const PAGE_CACHE = PAGE_CACHES + BUILD.version;
/** The page fills this one as it needs files, in `large-files.js`. */
const LARGE_FILE_CACHE = `morris files ${SITE}`;

async function install() {
  const page = await caches.open(PAGE_CACHE);
  /** @param {string} name */
  const keep = async (name) => {
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${name}: error ${response.status}`);
    // A copy, since a browser refuses to navigate to a response that was redirected.
    await page.put(name === "index.html" ? "./" : name, new Response(response.body, response));
  };
  await Promise.all(BUILD.page.map(keep));
  const largeFiles = await caches.open(LARGE_FILE_CACHE);
  if (!(await largeFiles.match(BUILD.engine))) await largeFiles.add(BUILD.engine);
}

async function removeOlderBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PAGE_CACHES) && name !== PAGE_CACHE) await caches.delete(name);
  }
  const largeFiles = await caches.open(LARGE_FILE_CACHE);
  for (const request of await largeFiles.keys()) {
    const isCurrent = BUILD.largeFiles.some((path) => request.url.endsWith(path));
    if (!isCurrent) await largeFiles.delete(request);
  }
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = await caches.match(address, {
    cacheName: PAGE_CACHE,
    ignoreSearch: true,
    ignoreVary: true,
  });
  return kept ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) =>
  event.waitUntil(removeOlderBuilds().then(() => scope.clients.claim())),
);
scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

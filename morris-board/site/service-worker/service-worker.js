// Serves the page from a cache. A new build takes over once every tab of the old one has closed, so
// that a tab never mixes the two. `build.js` puts `BUILD` in front of this file.

/* global BUILD */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = new URL(".", location.href).pathname;
const PAGE_CACHES = `morris page ${SITE} `;
const PAGE_CACHE = PAGE_CACHES + BUILD.version;
/** The page fills this one as it needs files, in `large-files.js`. */
const LARGE_FILE_CACHE = `morris files ${SITE}`;

/**
 * Fails unless the host sends exactly this build's file.
 * @param {CheckedFile} file
 */
async function fetchChecked({ path, integrity }) {
  const response = await fetch(path, { integrity });
  if (!response.ok) throw new Error(`${path}: error ${response.status}`);
  return response;
}

/** The page comes as one file, so it is kept whole or not at all. */
async function keepPage() {
  const packed = await fetchChecked(BUILD.page);
  const unpacked = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  /** @type {[name: string, type: string, text: string][]} */
  const files = await new Response(unpacked).json();
  const page = await caches.open(PAGE_CACHE);
  for (const [name, type, text] of files) {
    await page.put(name, new Response(text, { headers: { "Content-Type": type } }));
  }
}

/**
 * A large file's name without the hash of its content.
 * @param {string} address
 */
const stemOf = (address) => address.replace(/^.*\/|-\w+\.bin$/g, "");

/** The engine, and this build's version of each network that was fetched for an older one. */
async function keepLargeFiles() {
  const cache = await caches.open(LARGE_FILE_CACHE);
  const wanted = ["engine", ...(await cache.keys()).map(({ url }) => stemOf(url))];
  for (const file of BUILD.largeFiles) {
    if (!wanted.includes(stemOf(file.path)) || (await cache.match(file.path))) continue;
    await cache.put(file.path, await fetchChecked(file));
  }
}

/** If anything is missing, the older build stays, and the next visit tries again. */
const install = () => keepLargeFiles().then(keepPage);

async function removeOlderBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PAGE_CACHES) && name !== PAGE_CACHE) await caches.delete(name);
  }
  const largeFiles = await caches.open(LARGE_FILE_CACHE);
  for (const request of await largeFiles.keys()) {
    const isCurrent = BUILD.largeFiles.some(({ path }) => request.url.endsWith(path));
    if (!isCurrent) await largeFiles.delete(request);
  }
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(address, {
    cacheName: PAGE_CACHE,
    ignoreVary: true,
  });
  return kept ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) =>
  event.waitUntil(removeOlderBuilds().then(() => scope.clients.claim())),
);
scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

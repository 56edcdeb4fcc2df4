// Fetches the engine and the networks, once, with progress. They are gzipped, which not every host
// would do, and whose checksum catches a damaged download.

import { LARGE_FILES } from "./build-info.js";

/** `service-worker.js` knows this cache too. */
const CACHE = `morris files ${new URL(".", location.href).pathname}`;
const SILENCE_MS = 30_000;
/** The page asks again and again, and must not spend a phone's data on a file that stays broken. */
const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 60_000;

/** @type {Map<string, Promise<ArrayBuffer>>} */
const loading = new Map();
/** @type {Map<string, Download>} */
const underWay = new Map();
/** @type {{ error: Error, pause: number, retryAt: number } | null} */
let failure = null;
/** @type {(download: Download | null) => void} */
let show = () => {};

/** A download's failure, in words for the player. */
class DownloadError extends Error {}

const showLatest = () => show([...underWay.values()].at(-1) ?? null);

/**
 * Tells `watcher` of each step of a download, and of its end with null.
 * @param {typeof show} watcher
 */
export function watchDownloads(watcher) {
  show = watcher;
}

/** Lets the next try begin at once. */
export function forgetFailure() {
  failure = null;
}

addEventListener("online", forgetFailure);

/** @param {Blob} packed */
const unpack = (packed) =>
  new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/**
 * @param {string} path
 * @param {(loaded: number) => void} onProgress
 */
async function download(path, onProgress) {
  const watchdog = new AbortController();
  const watch = () => setTimeout(() => watchdog.abort(), SILENCE_MS);
  let timer = watch();
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      clearTimeout(timer);
      timer = watch();
      onProgress((loaded += chunk.length));
      onward.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(path, { signal: watchdog.signal, cache: "no-store" });
    if (!response.ok) throw new DownloadError(`the site answers with error ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} name
 * @param {string} what
 */
async function fetchFile(name, what) {
  const { path, size: total } = LARGE_FILES[name];
  // Only secure origins have caches, and the game goes on without one.
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(path);
  const content = await kept
    ?.blob()
    .then(unpack)
    .catch(() => undefined);
  if (content) return content;

  /** @param {number} loaded */
  const onProgress = (loaded) => {
    underWay.set(name, { what, loaded, total });
    showLatest();
  };
  if (failure && Date.now() < failure.retryAt) throw failure.error;
  if (!failure) onProgress(0);
  try {
    const packed = await download(path, onProgress);
    const unpacked = await unpack(packed).catch(() => {
      throw new DownloadError("the file is damaged");
    });
    await cache?.put(path, new Response(packed)).catch(() => {});
    failure = null;
    return unpacked;
  } catch (cause) {
    const reason = cause instanceof DownloadError ? cause.message : "there is no connection";
    const pause = Math.min(failure ? 2 * failure.pause : FIRST_RETRY_MS, SLOWEST_RETRY_MS);
    const error = new Error(`${what} could not be downloaded: ${reason}`);
    failure = { error, pause, retryAt: Date.now() + pause };
    throw error;
  } finally {
    underWay.delete(name);
    showLatest();
  }
}

/**
 * The content of a large file. After a failure, a later call tries again.
 * @param {string} name
 * @param {string} what The file in the player's words.
 */
export function loadFile(name, what) {
  const content = loading.get(name) ?? fetchFile(name, what);
  loading.set(name, content);
  content.catch(() => loading.delete(name));
  return content;
}

/** @param {string} name */
export const loadNetwork = (name) => loadFile(name, "what the computer has learned");

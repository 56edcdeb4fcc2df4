// Talks to the server, and finds the game that belongs to this tab.

const BUSY = 503;
const RETRY_MS = 300;
/** How long a reloaded tab waits for its former self to let go of the game. */
const HANDOVER_MS = 700;

let tab = "";

export class Unreachable extends Error {}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {string} path
 * @param {object} body JSON, or a file's bytes.
 * @param {AbortSignal} [signal] Aborting stops the server's search.
 * @returns {Promise<any>}
 */
async function post(path, body, signal) {
  const request =
    body instanceof Blob
      ? { body, headers: { "Content-Type": "application/octet-stream" } }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  for (;;) {
    const response = await fetch(path, { method: "POST", signal, ...request }).catch(() => {
      throw new Unreachable("morris serve does not answer. Start it again: your game is saved");
    });
    if (response.ok) return response.json();
    if (response.status !== BUSY) throw new Error(await response.text());
    await pause(RETRY_MS);
  }
}

/** @param {string} route */
export const tabPath = (route) => `/api/tabs/${tab}/${route}`;

/** @type {(route: string, body: object, signal?: AbortSignal) => Promise<any>} */
export const ask = (route, body, signal) => post(tabPath(route), body, signal);

/**
 * Holds a lock until the tab closes, which tells other tabs that the game is taken.
 * @param {string} name
 * @returns {Promise<boolean>}
 */
function hold(name) {
  return new Promise((resolve) => {
    const forever = () => new Promise(() => resolve(true));
    const signal = AbortSignal.timeout(HANDOVER_MS);
    navigator.locks.request(name, { signal }, forever).catch(() => resolve(false));
  });
}

/**
 * Opens this tab's own game, else the latest one that no tab shows, else a new one.
 * @returns {Promise<Opened>}
 */
export async function open() {
  return navigator.locks.request("opening", async () => {
    // A duplicated tab inherits the name, but cannot get its lock.
    const remembered = sessionStorage.getItem("tab");
    const own = remembered && (await hold(remembered)) ? remembered : null;
    const { held = [] } = await navigator.locks.query();
    const taken = held.map((lock) => lock.name).filter((name) => name !== "opening");
    /** @type {Opened} */
    const opened = await post("/api/open", { tab: own, taken });
    tab = opened.tab;
    if (tab !== own) await hold(tab);
    sessionStorage.setItem("tab", tab);
    return opened;
  });
}

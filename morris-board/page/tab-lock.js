// Which saved game belongs to this tab. A tab holds a lock of its game's name until it closes.

const OPENING = "opening";
/** How long a reloaded tab waits for its former self to let go of the game. */
const HANDOVER_MS = 700;
/** Sites on one host share their session storage. */
const KEY = `tab ${new URL(".", location.href).pathname}`;

/**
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

/** The name of this tab's game, if it has one. A duplicated tab inherits the name, not the lock. */
export async function holdOwnGame() {
  const name = sessionStorage.getItem(KEY);
  return name && (!navigator.locks || (await hold(name))) ? name : null;
}

/**
 * Lets one tab at a time choose its game. Only secure origins have locks.
 * @param {(own: string | null, taken: string[]) => Promise<Opened>} choose
 * @returns {Promise<Opened>}
 */
export async function claimGame(choose) {
  const claim = async () => {
    const own = await holdOwnGame();
    const { held = [] } = (await navigator.locks?.query()) ?? {};
    const taken = held.map(({ name = "" }) => name).filter((name) => /^[0-9a-f]{16}$/.test(name));
    const opened = await choose(own, taken);
    sessionStorage.setItem(KEY, opened.tab);
    if (opened.tab !== own) await holdOwnGame();
    return opened;
  };
  return navigator.locks ? navigator.locks.request(OPENING, claim) : claim();
}

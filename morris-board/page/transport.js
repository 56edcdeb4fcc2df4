// Carries requests to `morris serve`. A host that is no HTTP server replaces this one module.

const BUSY = 503;
const RETRY_MS = 300;

/**
 * Passes a request to the dispatcher, and runs any job that it needs. It fails, with words for
 * the player, if the host cannot answer; the page then asks again.
 * @param {object} request
 * @param {AbortSignal} [signal] Aborting stops the search.
 * @returns {Promise<Reply>}
 */
export async function send(request, signal) {
  const message = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  };
  const unreachable = () => {
    throw new Error("morris serve does not answer. Start it again, and the game goes on");
  };
  for (;;) {
    const response = await fetch("api", message).catch(unreachable);
    if (response.ok) return response.json().catch(unreachable);
    if (response.status !== BUSY) return { error: await response.text() };
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * Tells `show` of each step of a download, and of its end with null. A server downloads nothing.
 * @param {(download: Download | null) => void} show
 */
export function watchDownloads(show) {
  show(null);
}

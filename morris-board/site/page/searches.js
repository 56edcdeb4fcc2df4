// Runs jobs in web workers, so that the page never freezes. A search cannot hear a message while it
// runs, and shared memory needs headers that a file host does not send: to stop one, end its worker.

/** One for the computer's move and one for the analysis. */
const IDLE_WORKERS_KEPT = 2;

/** @type {Worker[]} */
const idle = [];
/** @type {WeakMap<Worker, ArrayBuffer[]>} The networks that each worker has loaded. */
const loaded = new WeakMap();

/**
 * @param {SearchMessage} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>} The job's output.
 */
export async function search(message, signal) {
  signal?.throwIfAborted();
  const worker =
    idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const done = new AbortController();
  try {
    const output = await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(`the engine failed: ${event.message ?? "it could not be started"}`));
      };
      const had = loaded.get(worker) ?? [];
      const networks = message.networks.filter((network) => !had.includes(network));
      loaded.set(worker, [...had, ...networks]);
      worker.postMessage({ ...message, networks });
    });
    if (idle.length < IDLE_WORKERS_KEPT) idle.push(worker);
    else worker.terminate();
    return output;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    done.abort();
  }
}

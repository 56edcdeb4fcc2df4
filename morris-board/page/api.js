// Asks the dispatcher about this tab's game.

import { claimGame } from "./tab-lock.js";
import { send } from "./transport.js";

const RETRY_MS = 1500;

let tab = "";

/** The dispatcher's own "no", which asking again would not change. */
export class Refusal extends Error {}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {string} request
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(request, fields = {}, signal) {
  const reply = await send({ request, tab, ...fields }, signal);
  signal?.throwIfAborted();
  if ("error" in reply) throw new Refusal(reply.error);
  return reply.ok;
}

/**
 * Asks until the host answers, as after a restart or a failed download.
 * @param {string} request
 * @param {object} fields
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} onFailure
 * @returns {Promise<any>}
 */
export async function keepAsking(request, fields, signal, onFailure) {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await ask(request, fields, signal);
    } catch (error) {
      if (signal.aborted || error instanceof Refusal) throw error;
      onFailure(error);
      await pause(RETRY_MS);
    }
  }
}

/**
 * Opens this tab's own game, else the latest one that no tab shows, else a new one.
 * @param {(error: unknown) => void} onFailure It is tried again after each.
 */
export async function open(onFailure) {
  const { signal } = new AbortController();
  const opened = await claimGame((own, taken) =>
    keepAsking("open", { tab: own, taken }, signal, onFailure),
  );
  tab = opened.tab;
  return opened;
}

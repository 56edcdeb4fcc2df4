// What the player does to the game. The server judges every step.

import { Unreachable, ask, pause } from "./api.js";
import { byId, sentence } from "./dom.js";
import { openTurn, showPly, shownFrame, state, update } from "./state.js";

/** Lets the player's own move land before the computer answers. */
const REPLY_DELAY_MS = 350;
const RECONNECT_MS = 1500;

let queue = Promise.resolve();
let queued = 0;
/** Ends the search for a reply or a hint. */
let search = new AbortController();

/** @param {unknown} error */
export function report(error) {
  update({ notice: sentence(error instanceof Error ? error.message : String(error)) });
}

/**
 * Runs inputs one after another, so that a quick second tap meets the result of the first.
 * @param {() => unknown} job
 */
export function inOrder(job) {
  /** @param {number} change */
  const count = (change) => byId("board").setAttribute("aria-busy", String((queued += change) > 0));
  count(1);
  queue = queue
    .then(job)
    .catch(report)
    .then(() => count(-1));
  return queue;
}

/**
 * @param {Table} table
 * @param {number | null} ply
 */
function accept(table, ply) {
  const notice = table.notice ? sentence(table.notice) : "";
  update({ table, ply, half: table.half, lifted: null, hint: null, notice });
}

/**
 * Changes the game, and drops any search that was running for the old position.
 * @param {string} route
 * @param {object} body
 */
export async function change(route, body) {
  search.abort();
  search = new AbortController();
  update({ hint: null });
  try {
    accept(await ask(route, body), null);
  } finally {
    letComputerMove();
  }
}

export async function letComputerMove() {
  const { signal } = search;
  let delay = REPLY_DELAY_MS;
  while (state.table.computerToMove) {
    await pause(delay);
    if (signal.aborted) return;
    try {
      const table = await ask("reply", {}, signal);
      if (!signal.aborted) accept(table, state.ply);
    } catch (error) {
      if (signal.aborted) return;
      report(error);
      if (!(error instanceof Unreachable)) return;
      delay = RECONNECT_MS;
    }
  }
}

/** @param {string} move */
async function step(move) {
  const { half, lifted } = state;
  await change("act", { action: "step", move });
  // A refused step leaves the turn as it was.
  if (state.table.notice) update({ half, lifted });
}

/** @param {string} point */
export async function tap(point) {
  if (state.ply !== null) return update({ notice: "Go to the latest move to play on." });
  const turn = openTurn();
  if (!turn) return;
  const { half, lifted } = state;
  if (half) {
    const { text, to } = half.frame.move;
    return point === to ? takeBack() : step(`${text}x${point}`);
  }
  if (point === lifted) return takeBack();
  if (point in turn.reach) return update({ lifted: point, notice: "" });
  if (lifted && !(point in turn.stuck)) return step(`${lifted}-${point}`);
  if (point in turn.stuck) return update({ notice: sentence(turn.stuck[point]) });
  if (turn.places.length > 0) return step(point);
  update({
    notice: point in shownFrame().men ? "That is not your man." : "First pick a man to move.",
  });
}

export const takeBack = () => update({ half: null, lifted: null, notice: "" });

export const undo = () => (state.half ? takeBack() : change("act", { action: "undo" }));

export async function hint() {
  const { signal } = search;
  showPly(Infinity);
  update({ hint: "pending" });
  try {
    const move = await ask("hint", {}, signal);
    if (!signal.aborted) update({ hint: move });
  } catch (error) {
    if (signal.aborted) return;
    update({ hint: null });
    report(error);
  }
}

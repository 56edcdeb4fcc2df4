// What the player does to the game. The dispatcher judges every step.

import { ask, keepAsking, pause } from "./api.js";
import { byId, sentence } from "./dom.js";
import { AT_REST, showPly, showsGame, state, update } from "./state.js";

/** Lets the player's own move land before the computer answers. */
const REPLY_DELAY_MS = 350;
/** Lets the dice stop, and be read, before the computer begins. */
const DICE_DELAY_MS = 1800;

let queue = Promise.resolve();
let queued = 0;
/** Ends the search for a reply or a hint. */
let search = new AbortController();

/** @param {unknown} error */
export function report(error) {
  update({ notice: sentence(error instanceof Error ? error.message : String(error)) });
}

/**
 * Asks until the host answers, and says why it does not for as long as that lasts.
 * @param {string} request
 * @param {object} fields
 * @param {AbortSignal} signal
 */
export async function askPatiently(request, fields, signal) {
  let complaint = "";
  const answer = await keepAsking(request, fields, signal, (error) => {
    report(error);
    complaint = state.notice;
  });
  if (complaint && state.notice === complaint) update({ notice: "" });
  return answer;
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

/** @param {{ notice: string | null }} view */
export const noticeOf = ({ notice }) => (notice ? sentence(notice) : "");

/**
 * Changes the game and shows it, and drops any search that was running for the old position.
 * @param {string} action
 * @param {object} fields
 */
export async function change(action, fields = {}) {
  search.abort();
  search = new AbortController();
  update({ hint: null });
  try {
    /** @type {GameView | { half: HalfMove }} */
    const answer = await ask("act", { action, ...fields });
    if ("half" in answer) return update({ half: answer.half, lifted: null, notice: "" });
    const panel = state.panel === "puzzles" ? "moves" : state.panel;
    const onlyTheGame = { puzzle: null, mistakes: null, setup: null, seekDeciding: false };
    update({ ...AT_REST, ...onlyTheGame, panel, game: answer, notice: noticeOf(answer) });
  } finally {
    letComputerMove();
  }
}

/** @type {(action: string, fields?: object) => Promise<void>} */
export const act = (action, fields) => inOrder(() => change(action, fields));

export async function letComputerMove() {
  const { signal } = search;
  /** @param {unknown} error */
  const stall = (error) => {
    update({ stalled: true });
    report(error);
  };
  update({ stalled: false });
  try {
    while (state.game.computerToMove) {
      const { dice, line } = state.game;
      await pause(dice && line.frames.length === 1 ? DICE_DELAY_MS : REPLY_DELAY_MS);
      /** @type {GameView} */
      const game = await keepAsking("reply", {}, signal, stall);
      // A save that failed and then worked takes its notice away.
      update({ game, stalled: false, ...(showsGame() && { notice: noticeOf(game) }) });
    }
  } catch (error) {
    if (!signal.aborted) stall(error);
  }
}

export async function hint() {
  const { signal } = search;
  showPly(Infinity);
  update({ hint: "pending" });
  try {
    const found = await ask("hint", {}, signal);
    if (state.hint === "pending") update({ hint: found });
  } catch (error) {
    if (signal.aborted) return;
    update({ hint: null });
    report(error);
  }
}

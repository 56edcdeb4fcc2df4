// What the player does to the game. The dispatcher judges every step.

import { Refusal, ask, keepAsking, pause } from "./api.js";
import { byId, sentence } from "./dom.js";
import { AT_REST, setAside, showPly, showsGame, state, update } from "./state.js";

/** Lets the player's own move land before the computer answers. */
const REPLY_DELAY_MS = 350;
/** Lets the dice stop, and be read, before the computer begins. */
const DICE_DELAY_MS = 1800;

/** After these, another game is played in earnest, and nothing points at its best moves. */
const FRESH_STARTS = ["new", "reopen", "delete-game"];
const NO_AIDS = { panel: "moves", showValues: false };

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
 * Makes a watcher of the state that fetches something for as long as it is wanted, and again
 * whenever its subject is another.
 * @template T
 * @param {() => T | false | null | undefined} subject
 * @param {(subject: T, signal: AbortSignal) => Promise<void>} fetchFor
 */
export function whileWanted(subject, fetchFor) {
  /** @type {T | null} */
  let asked = null;
  let running = new AbortController();
  return () => {
    const wanted = subject() || null;
    if (wanted === asked) return;
    asked = wanted;
    running.abort();
    const { signal } = (running = new AbortController());
    // A refusal is shown even though it may itself have ended the wish.
    const isAbort = (/** @type {unknown} */ error) => signal.aborted && !(error instanceof Refusal);
    if (wanted) fetchFor(wanted, signal).catch((error) => isAbort(error) || report(error));
  };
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
    const onlyTheGame = { exercise: null, setup: null, seekDeciding: false, seekMistakes: false };
    const shown = { panel, game: answer, notice: noticeOf(answer) };
    const aids = FRESH_STARTS.includes(action) && NO_AIDS;
    update({ ...setAside(), ...AT_REST, ...onlyTheGame, ...shown, ...aids });
  } finally {
    letComputerMove();
  }
}

/**
 * Changes something that is not on the board, and leaves the board alone.
 * @param {string} action
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
export async function amend(action, fields = {}, signal) {
  /** @type {GameView} */
  const game = await ask("act", { action, ...fields }, signal);
  const hasClosed = game.variationStart !== state.game.variationStart;
  update({ ...(hasClosed && AT_REST), game, notice: noticeOf(game) });
}

/**
 * Begins a game once the host has what its opponent needs, so that none begins that cannot go on.
 * @param {Settings} settings
 * @param {() => boolean} isStillWanted
 */
export async function startGame(settings, isStillWanted) {
  const { rules, level: opponent } = settings;
  if (opponent) await ask("prepare", { rules, opponent });
  /** @type {unknown} */
  let failure = null;
  const start = () => change("new", { settings }).catch((error) => (failure = error));
  await inOrder(() => isStillWanted() && start());
  if (failure) throw failure;
}

/** @type {(action: string, fields?: object) => Promise<void>} */
export const act = (action, fields) => inOrder(() => change(action, fields));

export async function letComputerMove() {
  const { signal } = search;
  /** @param {unknown} error */
  const stall = (error) => {
    // Leaving a game in which the computer cannot move is no loss.
    const told = state.stalled ? Promise.resolve() : amend("stall", {}, signal).catch(() => {});
    told.then(() => {
      if (signal.aborted) return;
      update({ stalled: true });
      report(error);
    });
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

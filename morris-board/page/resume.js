// What only the page holds, such as a half-solved puzzle, a set-up or a mill that waits for its
// capture, outlasts a reload and a visit to the rules.

import { state, update } from "./state.js";

/** Sites on one host share their session storage. The number is the version of what is kept. */
const KEY = `place 1 ${new URL(".", location.href).pathname}`;

/** @type {(keyof import("./state.js").State)[]} */
const KEPT = [
  "exercise",
  "setup",
  "gameAside",
  "exercisesAside",
  "ply",
  "half",
  "heldHalf",
  "panel",
];

/** A place means nothing in another game, nor after a move that the page did not see. */
function standing() {
  const { frames } = state.game.line;
  return JSON.stringify([frames.length, frames.at(-1)]);
}

function keep() {
  const place = Object.fromEntries(KEPT.map((key) => [key, state[key]]));
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ standing: standing(), place }));
  } catch {
    // The storage is full. The game itself is saved elsewhere.
  }
}

export function resume() {
  const kept = sessionStorage.getItem(KEY);
  // Removed first, so that a place which cannot be shown does not outlast the next reload.
  sessionStorage.removeItem(KEY);
  const left = JSON.parse(kept ?? "{}");
  if (left.standing === standing()) update(left.place);
  // A phone drops a hidden page with no further event.
  document.addEventListener("visibilitychange", keep);
  addEventListener("pagehide", keep);
}

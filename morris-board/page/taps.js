// What a tap on a point means.

import { sentence } from "./dom.js";
import { attempt } from "./exercises.js";
import { change } from "./game.js";
import { editSetup } from "./setup.js";
import { isExploring, openTurn, shownFrame, shownPly, state, update } from "./state.js";

/**
 * A move in an earlier position begins a variation, and so does any move in the explorer.
 * @param {string} move It may still lack its captures.
 */
export function step(move) {
  if (state.exercise) return attempt({ try: move });
  const bothSides = isExploring();
  return change("step", { move, bothSides, ply: bothSides ? shownPly() : state.ply });
}

export const takeBack = () => update({ half: null, lifted: null, notice: "" });

/** @param {string} point */
export async function tap(point) {
  if (state.setup) return editSetup({ cycle: point });
  if (state.exercise?.stage === "failed") return attempt("look");
  const turn = openTurn();
  if (!turn) return;
  const { half, lifted } = state;
  if (half) {
    const { text, to } = half.frame.move;
    return point === to ? takeBack() : step(`${text}x${point}`);
  }
  if (point === lifted) return takeBack();
  if (point in turn.reach) return update({ lifted: point, notice: "", seekDeciding: false });
  if (point in turn.stuck) return update({ notice: sentence(turn.stuck[point]) });
  if (lifted) return step(`${lifted}-${point}`);
  if (turn.places.length > 0) return step(point);
  update({
    notice: point in shownFrame().men ? "That is not your man." : "First pick a man to move.",
  });
}

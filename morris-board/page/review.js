// Asks for more of the review while the analysis is open.

import { revealBoard } from "./dom.js";
import { askPatiently, report } from "./game.js";
import { showGame, showPly, state, update } from "./state.js";

let running = new AbortController();
/** @type {string[]} The positions that the review is of. */
let subject = [];
/** All that decides what is asked for. */
let asked = "";

function showDecidingMove() {
  const { review, seekDeciding } = state;
  if (seekDeciding && review?.complete && review.deciding !== null) showPly(review.deciding);
}

/** @param {AbortSignal} signal */
async function fetchReview(signal) {
  try {
    while (!state.review?.complete) {
      /** @type {Review} */
      const review = await askPatiently("review", {}, signal);
      // The dispatcher may already have played a reply that is still on its way here.
      update({ review: firstOf(review, subject.length) });
      if (review.notice) report(review.notice);
    }
    showDecidingMove();
  } catch (error) {
    if (!signal.aborted) report(error);
  }
}

/** @type {(review: Review, count: number) => Review} */
const firstOf = (review, count) => ({
  ...review,
  positions: review.positions.slice(0, count),
  moves: review.moves.slice(0, Math.max(count - 1, 0)),
});

/** Keeps the review in step with the game. It runs before anything is drawn. */
export function followGame() {
  const { line, end, statedResult, variationStart } = state.game;
  const positions = line.frames.map((frame) => `${line.rules.text} ${frame.position}`);
  const game = JSON.stringify([positions, end, statedResult, variationStart]);
  const wanted = `${state.panel === "analysis"} ${game}`;
  if (wanted === asked) return;
  const changed = !asked.endsWith(game);
  const differing = positions.findIndex((position, ply) => position !== subject[ply]);
  [subject, asked] = [positions, wanted];
  running.abort();
  running = new AbortController();
  if (changed && state.review) {
    const shared = firstOf(state.review, differing < 0 ? positions.length : differing);
    update({ review: { ...shared, complete: false, deciding: null, conclusion: null } });
  }
  if (state.panel === "analysis") fetchReview(running.signal);
}

/** Opens the review where the game was decided, with the board in view. */
export function openReview() {
  showGame("analysis");
  update({ seekDeciding: true });
  showDecidingMove();
  revealBoard();
}

// The analysis view: it asks for more of the game while it is open, and shows what has come.

import { ask } from "./api.js";
import { byId, byIdAs, html, refill, sentence } from "./dom.js";
import { report } from "./game.js";
import { drawGraph } from "./graph.js";
import { lastPly, shownPly, state, update } from "./state.js";
import { describeVerdict, numberedMove } from "./words.js";

let running = new AbortController();
/** The game that the review is of, and whether it is being asked for. */
let subject = "";
let wanted = false;

/** @param {AbortSignal} signal */
async function fetchReview(signal) {
  try {
    while ((state.review?.positions.length ?? 0) < state.table.frames.length) {
      const { positions, moves, notice } = await ask("analysis", {}, signal);
      if (signal.aborted) return;
      // The server may already have played a reply that is still on its way here.
      const plies = lastPly();
      update({
        review: { positions: positions.slice(0, plies + 1), moves: moves.slice(0, plies) },
      });
      if (notice) report(notice);
    }
  } catch (error) {
    if (!signal.aborted) report(error);
  }
}

/** Keeps the review in step with the game. It runs before anything is drawn. */
export function followGame() {
  const { frames, settings } = state.table;
  const game = [settings.rules, ...frames.map((frame) => frame.position)].join();
  const changed = game !== subject;
  const open = state.panel === "analysis";
  if (!changed && open === wanted) return;
  [subject, wanted] = [game, open];
  running.abort();
  running = new AbortController();
  if (changed && state.review) update({ review: null });
  if (open) fetchReview(running.signal);
}

/** @param {Review} review */
function summary({ moves }) {
  const faults = moves.filter(({ fault }) => fault).length;
  const count =
    faults === 0 ? "No mistakes found." : `${faults} ${faults === 1 ? "move" : "moves"} marked.`;
  const ply = moves.findIndex(({ decisive }) => decisive) + 1;
  if (ply === 0) return [count];
  const link = html(
    "button",
    { type: "button", class: "link", "data-ply": ply },
    `◆ ${numberedMove(ply)}`,
  );
  return [link, ` decided the game. ${count}`];
}

/** @param {Judgement | undefined} judgement */
function comment(judgement) {
  if (!judgement || (!judgement.fault && !judgement.verdict)) return [];
  const { fault, verdict } = judgement;
  const parts = [
    fault && sentence(`${fault.name}: ${fault.better} was better`),
    verdict && sentence(`exact value: ${describeVerdict(verdict)}`),
  ];
  return [
    html("b", {}, numberedMove(shownPly()) + (fault?.mark ?? "")),
    ` ${parts.filter(Boolean).join(" ")}`,
  ];
}

export function drawAnalysis() {
  if (state.panel !== "analysis") return;
  const review = state.review ?? { positions: [], moves: [] };
  const progress = byIdAs("progress", HTMLProgressElement);
  progress.max = state.table.frames.length;
  progress.value = review.positions.length;
  const done = review.positions.length >= progress.max;
  progress.hidden = done;
  byId("summary").hidden = !done;
  refill("summary", [done, subject, review.moves], () => (done ? summary(review) : []));
  const judgement = review.moves[shownPly() - 1];
  refill("comment", [subject, shownPly(), judgement], () => comment(judgement));
  const lines = review.positions[shownPly()]?.lines ?? [];
  refill("lines", lines, () =>
    lines.map(({ score, moves }) =>
      html("li", { title: moves }, html("b", {}, score), html("span", {}, moves)),
    ),
  );
  drawGraph();
}

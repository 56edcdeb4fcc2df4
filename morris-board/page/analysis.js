// The analysis panel: the conclusion, what it rests on, and the best lines.

import { byId, byIdAs, html, onClickOf, refill, setText } from "./dom.js";
import { practiseMistakes } from "./exercises.js";
import { change, inOrder } from "./game.js";
import { drawGraph } from "./graph.js";
import { openReview } from "./review.js";
import { lastPly, line, mode, shownPly, shownReview, state } from "./state.js";
import { stepInto } from "./variations.js";

const STANDARD_RULES = "nine";

/** Whether the finished review has marked a move that the player can practise. */
export function hasOwnMistakes() {
  const { ownSide } = state.game;
  const review = shownReview();
  const isOwn = (/** @type {number} */ ply) => !ownSide || line().frames[ply].mover === ownSide;
  return (
    review?.complete && review.moves.some(({ mistake }, ply) => mistake?.isSerious && isOwn(ply))
  );
}

const shownLines = () => shownReview()?.positions[shownPly()]?.lines ?? [];

/** @param {Review | null} review */
function summary(review) {
  if (!review?.complete || !review.conclusion) return [];
  if (review.deciding === null) return [review.conclusion];
  const link = { type: "button", class: "link", "data-ply": review.deciding };
  return [html("button", link, `◆ ${review.conclusion}`)];
}

export function drawAnalysis() {
  if (state.panel !== "analysis") return;
  const review = shownReview();
  const progress = byIdAs("progress", HTMLProgressElement);
  progress.max = lastPly() + 1;
  progress.value = review?.positions.length ?? 0;
  progress.hidden = review?.complete ?? false;
  refill("summary", [review?.complete, review?.conclusion], () => summary(review));
  setText("basis-text", review?.positions.length ? review.basis : "");
  byId("basis-link").hidden = review?.exact ?? true;
  const { variant, text } = line().rules;
  const hasHouseRules = variant === STANDARD_RULES && text !== STANDARD_RULES;
  const mayGain = hasHouseRules && !(review?.complete && review.exact);
  byId("force-rules").hidden = !state.game.isLoaded || !mayGain || mode() !== "game";
  byId("practise").hidden = !hasOwnMistakes();
  refill("lines", shownLines(), () =>
    shownLines().map(({ score, text }, index) => {
      const attributes = { type: "button", "data-line": index, title: `${score}: ${text}` };
      const parts = [html("b", {}, score), html("span", {}, text)];
      return html("li", {}, html("button", attributes, ...parts));
    }),
  );
  drawGraph();
}

export function listenToAnalysis() {
  onClickOf("line", (index) => stepInto(shownLines()[index]));
  byId("practise").addEventListener("click", practiseMistakes);
  byId("force-rules").addEventListener("click", () =>
    inOrder(() => change("force-rules", { rules: STANDARD_RULES }).then(openReview)),
  );
}

// The opening explorer: every move of the position on show, and how hard it is to meet.

import { html, onClickOf, refill, setText } from "./dom.js";
import { askPatiently, inOrder, whileWanted } from "./game.js";
import { isExploring, line, shownPly, state, update } from "./state.js";
import { step } from "./taps.js";
import { valueChip } from "./values.js";

const exploredFrame = () => isExploring() && line().frames[shownPly()];

const shown = () => (state.exploration?.frame === exploredFrame() ? state.exploration : null);

export const fetchExploration = whileWanted(exploredFrame, async (frame, signal) => {
  const found = await askPatiently("explore", { ply: shownPly() }, signal);
  update({ exploration: { ...found, frame } });
});

/** @type {(explored: ExploredMove, index: number) => HTMLElement} */
function row(explored, index) {
  const { move, same, words, replies, losingShare, punishment } = explored;
  const button = html(
    "button",
    { type: "button", "data-explore": index },
    valueChip(explored),
    html("b", {}, move),
    html("span", {}, replies ? `${words}; ${replies}` : words),
  );
  if (same.length > 0) button.append(html("small", {}, `The same: ${same.join(" ")}`));
  if (punishment) button.append(html("small", {}, `If ${punishment}`));
  button.style.setProperty("--share", `${100 * (losingShare ?? 0)}%`);
  return html("li", {}, button);
}

export function drawExplorer() {
  if (!isExploring()) return;
  const { moves = [], reach = "Looking…" } = shown() ?? {};
  setText("reach", reach);
  refill("explored", moves, () => moves.map(row));
}

export function listenToExplorer() {
  onClickOf("explore", (index) => {
    const explored = shown()?.moves[index];
    if (explored) inOrder(() => shown() && step(explored.move));
  });
}

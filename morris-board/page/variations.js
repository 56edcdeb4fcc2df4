// The game's variations, and the ways into and out of them.

import { confirmed } from "./dialogs.js";
import { byId, byIdAs, html, onClickOf, refill, revealBoard } from "./dom.js";
import { amend, change, inOrder } from "./game.js";
import { showPly, shownPly, state } from "./state.js";

/**
 * @param {string} action
 * @param {object} fields
 * @param {number} ply The position to show afterwards.
 */
function changeAndShow(action, fields, ply) {
  return inOrder(async () => {
    await change(action, fields);
    if (!state.notice) showPly(ply);
    revealBoard();
  });
}

/**
 * Opens a line from the position on show, at its first move.
 * @param {BestLine} line
 */
export const stepInto = ({ moves }) =>
  changeAndShow("show-line", { ply: shownPly(), moves }, shownPly() + 1);

export const closeVariation = () =>
  changeAndShow("close-variation", {}, state.game.variationStart ?? Infinity);

export function drawVariations() {
  const { variations, opponent } = state.game;
  byId("variations").hidden = variations.length === 0;
  byIdAs("replies", HTMLInputElement).checked = opponent !== null;
  refill("variation-list", variations, () =>
    variations.map(({ text }, index) => {
      const open = html("button", { type: "button", "data-open": index }, html("span", {}, text));
      const removal = { type: "button", "data-delete": index, "aria-label": `Delete ${text}` };
      return html("li", {}, open, html("button", removal, "×"));
    }),
  );
}

export function listenToVariations() {
  onClickOf("open", (index) =>
    changeAndShow("open-variation", { index }, state.game.variations[index].ply + 1),
  );
  onClickOf("delete", async (index) => {
    const { text } = state.game.variations[index];
    if (!(await confirmed("Delete this variation?", text, "Delete"))) return;
    inOrder(() => {
      // The computer may have moved meanwhile, and changed the list.
      const now = state.game.variations.findIndex((variation) => variation.text === text);
      if (now < 0) throw new Error("that variation has changed, and was not deleted");
      return amend("delete-variation", { index: now });
    });
  });
  const replies = byIdAs("replies", HTMLInputElement);
  replies.addEventListener("change", () =>
    changeAndShow("computer-replies", { on: replies.checked }, state.ply ?? Infinity),
  );
}

// Each side's tray: who plays it, the men in hand and the men taken.

import { byId, html, refill } from "./dom.js";
import { shownFrame, state } from "./state.js";
import { SIDE_NAMES, other, playerName } from "./words.js";

/** The cells of a three by three grid that hold a pip, for each throw. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {number} thrown */
function die(thrown) {
  const cells = [..."012345678"].map((cell) =>
    html("i", PIPS[thrown]?.includes(cell) ? { class: "pip" } : {}),
  );
  return html("span", { class: "die", role: "img", "aria-label": `threw ${thrown}` }, ...cells);
}

/** @type {(count: number, side: Side) => HTMLElement[]} */
const row = (count, side) =>
  Array.from({ length: count }, () => html("i", { class: "man", "data-side": side }));

/**
 * @param {string} id
 * @param {Side} side
 */
function drawTray(id, side) {
  const { settings, dice, end, frames } = state.table;
  const frame = shownFrame();
  const { hand, phase } = frame[side];
  const taken = frames[0][other(side)].men - frame[other(side)].men;
  const toMove = frame.mover === side && (!end || state.ply !== null);
  const thrown = dice && frames.length <= 2 ? dice[side === "white" ? 0 : 1] : 0;
  const role = settings.level && (side === settings.side ? SIDE_NAMES[side] : settings.level);
  const facts = [
    role,
    hand > 0 ? `${hand} in hand` : phase === "flying" && "flying",
    taken > 0 && `took ${taken}`,
  ];
  const caption = facts.filter(Boolean).join(" · ");
  byId(id).classList.toggle("to-move", toMove);
  refill(id, [side, playerName(side), caption, thrown], () => [
    html("i", { class: "man emblem", "data-side": side }),
    html("div", { class: "player" }, html("b", {}, playerName(side)), html("small", {}, caption)),
    ...(thrown ? [die(thrown)] : []),
    html("div", { class: "spoils" }, ...row(taken, other(side))),
    html("div", { class: "hand", id: `hand-${side}` }, ...row(hand, side)),
  ]);
}

export function drawTrays() {
  const { side } = state.table.settings;
  drawTray("far-tray", other(side));
  drawTray("near-tray", side);
}

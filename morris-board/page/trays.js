// Each side's tray: who plays it, the men in hand and the men taken.

import { byId, html, refill } from "./dom.js";
import { line, shownFrame, showsGame, state } from "./state.js";
import { SIDE_NAMES, computerSide, other, playerName } from "./words.js";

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
 * Who plays a side, beyond what its name says.
 * @param {Side} side
 */
function role(side) {
  const { opponent, names } = state.game;
  // Isolated, so that a name in Arabic or Hebrew does not draw the next number into itself.
  const name = showsGame() && names[side] && `\u2068${names[side]}\u2069`;
  if (computerSide() === null) return name;
  const part = side === computerSide() && showsGame() ? opponent : SIDE_NAMES[side];
  return name ? `${part}, for ${name}` : part;
}

/**
 * @param {string} id
 * @param {Side} side
 */
function drawTray(id, side) {
  const { dice, end } = state.game;
  const { frames } = line();
  const frame = shownFrame();
  const { hand, phase } = frame[side];
  const taken = frames[0][other(side)].men - frame[other(side)].men;
  const isOver = state.ply === null && (state.exercise ? !frame.turn : showsGame() && end !== null);
  const thrown = dice && showsGame() && frames.length <= 2 ? dice[side === "white" ? 0 : 1] : 0;
  const facts = [
    role(side),
    hand > 0 || state.setup ? `${hand} in hand` : phase === "flying" && "flying",
    taken > 0 && `took ${taken}`,
  ];
  const caption = facts.filter(Boolean).join(" · ");
  byId(id).dataset.side = side;
  for (const button of byId(id).querySelectorAll("button")) {
    const change = button.dataset.add === "1" ? "One more" : "One fewer";
    button.setAttribute("aria-label", `${change} in ${SIDE_NAMES[side]}'s hand`);
  }
  byId(id).classList.toggle("to-move", frame.mover === side && !isOver);
  refill(`${id}-player`, [side, playerName(side), caption], () => [
    html("i", { class: "man emblem", "data-side": side }),
    html("div", { class: "player" }, html("b", {}, playerName(side)), html("small", {}, caption)),
  ]);
  // A die has a part of its own, so that it rolls only once.
  refill(`${id}-die`, thrown && dice, () => (thrown ? [die(thrown)] : []));
  refill(`${id}-men`, [side, taken, hand], () => [
    html("div", { class: "spoils" }, ...row(taken, other(side))),
    html("div", { class: "hand", id: `hand-${side}` }, ...row(hand, side)),
  ]);
}

export function drawTrays() {
  const side = state.exercise?.side ?? state.game.settings.side;
  drawTray("far-tray", other(side));
  drawTray("near-tray", side);
}

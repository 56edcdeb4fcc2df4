// The exact value of each legal move, where that is known: as badges on the board, and as a list.

import { byId, byIdAs, html, refill, svg } from "./dom.js";
import { askPatiently, whileWanted } from "./game.js";
import { spot, towards } from "./geometry.js";
import { line, shownPly, shownValues, showsGame, state, update } from "./state.js";
import { VALUE_LETTERS } from "./words.js";

/** How far along its line a slide's badge sits. */
const SLIDE_BADGE = 7.4;

export const fetchValues = whileWanted(
  () => state.showValues && showsGame() && line().frames[shownPly()],
  async (frame, signal) => {
    const moves = await askPatiently("values", { ply: shownPly() }, signal);
    update({ values: { frame, moves } });
  },
);

/**
 * The best of some moves, which come best first. Among equals, one that stands out.
 * @param {MoveValue[]} moves
 * @returns {MoveValue | undefined}
 */
const bestOf = (moves) =>
  moves.find((move) => move.value === moves[0].value && move.standsOut) ?? moves[0];

/**
 * The point on which the player next chooses a move, if it is still open.
 * @param {Move} move
 */
function choiceFor({ from, to, takes }) {
  const { half, lifted } = state;
  if (!half) return lifted ? (from === lifted ? to : undefined) : (from ?? to);
  const made = half.frame.move;
  const continues =
    from === made.from && to === made.to && made.takes.every((man) => takes.includes(man));
  return continues ? takes.filter((man) => !made.takes.includes(man)) : undefined;
}

/**
 * The best that choosing a point can lead to.
 * @param {string} point
 */
export const valueOnPoint = (point) =>
  bestOf(shownValues()?.filter(({ move }) => [choiceFor(move)].flat().includes(point)) ?? []);

/** @param {Verdict} verdict */
const letters = (verdict) => VALUE_LETTERS[verdict.value] + (verdict.standsOut ? "!" : "");

/** @type {(at: import("./geometry.js").Spot, verdict: Verdict) => SVGElement} */
function badge({ x, y }, verdict) {
  const attributes = {
    class: verdict.standsOut ? "badge notable" : "badge",
    "data-value": verdict.value,
    transform: `translate(${x} ${y})`,
  };
  const disc = svg("circle", { r: verdict.standsOut ? 2.9 : 2.2 });
  return svg("g", attributes, disc, svg("text", {}, letters(verdict)));
}

/** Slides each get a badge on their line. Other choices get one on their point. */
export function valueBadges() {
  const { board, frames } = line();
  const frame = frames[shownPly()];
  if (state.half || state.lifted || frame[frame.mover].phase !== "moving") {
    return Object.keys(board.points).flatMap((point) => {
      const verdict = valueOnPoint(point);
      return verdict ? [badge(spot(point), verdict)] : [];
    });
  }
  const values = shownValues() ?? [];
  return values.flatMap((value) => {
    const { from, to } = value.move;
    const best = bestOf(values.filter(({ move }) => move.from === from && move.to === to));
    const at = from ? towards(spot(from), spot(to), SLIDE_BADGE) : spot(to);
    return value === best ? [badge(at, value)] : [];
  });
}

/** @param {Verdict} verdict */
export function valueChip(verdict) {
  const attributes = { "data-value": verdict.value, title: verdict.words };
  return html("span", { class: "chip", ...attributes }, letters(verdict));
}

export function drawValueList() {
  const { showValues, values } = state;
  const moves = shownValues() ?? [];
  byId("values-unknown").hidden = !showValues || values?.moves !== null;
  byIdAs("show-values", HTMLInputElement).checked = showValues;
  byId("values-known").hidden = moves.length === 0;
  refill("value-list", moves, () =>
    moves.map((value) =>
      html("li", {}, valueChip(value), html("b", {}, value.move.text), value.words),
    ),
  );
}

export function listenToValues() {
  const box = byIdAs("show-values", HTMLInputElement);
  box.addEventListener("change", () => update({ showValues: box.checked }));
}

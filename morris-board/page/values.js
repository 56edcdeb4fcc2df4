// The exact value of each legal move, from the tables: as badges on the board, and as a list.

import { ask } from "./api.js";
import { byId, html, refill, svg } from "./dom.js";
import { report } from "./game.js";
import { spot, towards } from "./geometry.js";
import { shownPly, shownValues, state, update } from "./state.js";
import { VALUE_LETTERS, describeVerdict } from "./words.js";

/** How far along its line a slide's badge sits. */
const SLIDE_BADGE = 7.4;

/** @type {Frame | undefined} */
let askedFor;

export async function fetchValues() {
  const ply = shownPly();
  const frame = state.table.frames[ply];
  if (!state.showValues || frame === askedFor) return;
  askedFor = frame;
  try {
    const moves = await ask("values", { ply });
    if (frame === askedFor) update({ values: { position: frame.position, moves } });
  } catch (error) {
    report(error);
  }
}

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
 * The best that choosing a point can lead to. Moves come best first.
 * @param {string} point
 */
export function valueOnPoint(point) {
  return shownValues()?.find(({ move }) => [choiceFor(move)].flat().includes(point));
}

/** @type {(at: import("./geometry.js").Spot, verdict: Verdict) => SVGElement} */
function badge({ x, y }, { value }) {
  const attributes = { class: "badge", "data-value": value, transform: `translate(${x} ${y})` };
  return svg("g", attributes, svg("circle", { r: 2.3 }), svg("text", {}, VALUE_LETTERS[value]));
}

/** Slides each get a badge on their line. Other choices get one on their point. */
export function valueBadges() {
  const { half, lifted, table } = state;
  const frame = table.frames[shownPly()];
  const onLines = !half && !lifted && frame[frame.mover].phase === "moving";
  if (!onLines) {
    return Object.keys(table.board.points).flatMap((point) => {
      const verdict = valueOnPoint(point);
      return verdict ? [badge(spot(point), verdict)] : [];
    });
  }
  const bestLast = (shownValues() ?? []).toReversed();
  const slides = new Map(
    bestLast.map((ranked) => [`${ranked.move.from}-${ranked.move.to}`, ranked]),
  );
  return [...slides.values()].map((ranked) => {
    const { from, to } = ranked.move;
    return badge(from ? towards(spot(from), spot(to), SLIDE_BADGE) : spot(to), ranked);
  });
}

/** @param {Verdict} verdict */
export function valueChip(verdict) {
  const attributes = {
    class: "chip",
    "data-value": verdict.value,
    title: describeVerdict(verdict),
  };
  return html("span", attributes, VALUE_LETTERS[verdict.value]);
}

export function drawValueList() {
  const { showValues, values } = state;
  const moves = shownValues() ?? [];
  byId("values-unknown").hidden = !showValues || values?.moves !== null;
  byId("values-known").hidden = moves.length === 0;
  refill("value-list", moves, () =>
    moves.map((ranked) =>
      html("li", {}, valueChip(ranked), html("b", {}, ranked.move.text), describeVerdict(ranked)),
    ),
  );
}

// What is drawn under and over the men: mills, the last move, a suggested move and move values.

import { refill, svg } from "./dom.js";
import { segment, spot, towards } from "./geometry.js";
import { shownFrame, shownPly, state } from "./state.js";
import { valueBadges } from "./values.js";

/** @type {(point: string, kind: string, r: number) => SVGElement} */
const ring = (point, kind, r) =>
  svg("circle", { class: kind, cx: spot(point).x, cy: spot(point).y, r });

/** @type {(point: string, kind: string) => SVGElement} */
function cross(point, kind) {
  const { x, y } = spot(point);
  return svg("path", { class: kind, d: `M${x - 2.4} ${y - 2.4}l4.8 4.8m0 -4.8l-4.8 4.8` });
}

/** @param {Frame} frame */
function traces({ mills, move }) {
  const bands = mills.map((mill) => {
    const corners = mill.map(spot).map(({ x, y }) => `${x},${y}`);
    return svg("polyline", { class: "mill", points: corners.join(" ") });
  });
  if (!move) return bands;
  const taken = move.takes.flatMap((point) => [ring(point, "left", 4), cross(point, "taken")]);
  if (!move.from) return [...bands, ...taken];
  const trail = segment(towards(spot(move.from), spot(move.to), 4), spot(move.to));
  return [
    svg("line", { class: "trail", ...trail }),
    ring(move.from, "left", 4),
    ...bands,
    ...taken,
  ];
}

/** @param {Move} move */
function suggestion({ from, to, takes }) {
  const marks = [ring(to, "suggested", 4.4), ...takes.map((point) => cross(point, "suggested"))];
  if (!from) return marks;
  const shaft = segment(towards(spot(from), spot(to), 2), towards(spot(to), spot(from), 3));
  return [...marks, svg("line", { class: "suggested arrow", ...shaft })];
}

function suggestedMove() {
  const { hint, panel, review, ply, half } = state;
  if (hint && hint !== "pending" && ply === null) return hint;
  const best = review?.positions[shownPly()]?.lines[0]?.first;
  return panel === "analysis" && !half && !state.showValues ? best : undefined;
}

export function drawMarks() {
  const frame = shownFrame();
  refill("traces", [frame.mills, frame.move], () => traces(frame));
  const move = suggestedMove() ?? null;
  refill("suggestion", move, () => (move ? suggestion(move) : []));
  const badges = valueBadges();
  refill(
    "badges",
    badges.map((badge) => badge.outerHTML),
    () => badges,
  );
}

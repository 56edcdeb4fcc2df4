// The evaluation graph. Light's share is the light area below the curve.

import { refill, svg } from "./dom.js";
import { lastPly, shownPly, shownReview } from "./state.js";

const WIDTH = 360;
const HEIGHT = 64;
const INSET = 7;

/** @param {number} ply */
const xOf = (ply) => (ply * WIDTH) / Math.max(lastPly(), 1);

/** @param {Assessment} position */
const yOf = ({ advantage }) => HEIGHT / 2 - advantage * (HEIGHT / 2 - INSET);

/** @param {Pick<Review, "positions" | "moves">} review */
function picture({ positions, moves }) {
  const curve = positions.map((position, ply) => `${xOf(ply)},${yOf(position)}`).join(" ");
  const reached = xOf(Math.max(positions.length - 1, 0));
  const mistakes = moves.flatMap(({ mistake }, index) => {
    const at = { cx: xOf(index + 1), cy: yOf(positions[index + 1]), r: 3.5 };
    return mistake ? [svg("circle", { class: "mistake", ...at })] : [];
  });
  const columns = positions.map((_, ply) =>
    svg("rect", {
      class: "column",
      "data-ply": ply,
      x: xOf(ply - 0.5),
      width: xOf(1),
      height: HEIGHT,
    }),
  );
  return [
    svg("rect", { class: "dark", width: reached, height: HEIGHT }),
    svg("polygon", { class: "light", points: `0,${HEIGHT} ${curve} ${reached},${HEIGHT}` }),
    svg("line", { class: "level", x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg("line", { class: "cursor", x1: xOf(shownPly()), x2: xOf(shownPly()), y2: HEIGHT }),
    ...mistakes,
    ...columns,
  ];
}

export function drawGraph() {
  const review = shownReview() ?? { positions: [], moves: [] };
  refill("graph", [review, shownPly(), lastPly()], () => picture(review));
}

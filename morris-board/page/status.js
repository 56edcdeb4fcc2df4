// The line that says what has happened and what to do next, and the buttons beside it.

import { button, byId, setText } from "./dom.js";
import { lastPly, shownFrame, shownPly, state } from "./state.js";
import { SIDE_NAMES, describeMove, numberedMove, playerName } from "./words.js";

/** @param {Turn} turn */
function instruction({ places, reach }) {
  const frame = shownFrame();
  if (state.lifted) return "Choose a green point.";
  if (places.length > 0) {
    return Object.keys(reach).length > 0
      ? "Place a man, or move one."
      : "Place a man on an empty point.";
  }
  return frame[frame.mover].phase === "flying"
    ? "Fly a man to any empty point."
    : "Move a man along a line.";
}

/** The move that led here or, before the first, the throw of the die. */
function lastEvent() {
  const { frames, dice } = state.table;
  const ply = shownPly();
  const { move, mover } = frames[ply];
  if (move) return describeMove(move, frames[ply - 1].mover);
  return dice
    ? `${playerName(mover)} won the throw, ${Math.max(...dice)} to ${Math.min(...dice)}.`
    : "";
}

/** @returns {[headline: string, detail: string]} */
function message() {
  const { table, ply, half, hint } = state;
  if (ply !== null) return [ply === 0 ? "The start" : `After ${numberedMove(ply)}`, lastEvent()];
  if (table.end) return [table.end.headline, table.end.reason];
  if (!table.turn) return ["The computer is thinking…", lastEvent()];
  if (half) {
    const headline =
      half.frame.move.takes.length > 0 ? "Two mills! Take another man" : "Mill! Take a man";
    return [headline, "Choose one in a red ring, or your moved man to take the move back."];
  }
  const headline = table.settings.level ? "Your move" : `${SIDE_NAMES[shownFrame().mover]} to move`;
  if (hint === "pending") return [headline, "Looking for a hint…"];
  return [
    headline,
    hint ? `Hint: ${hint.text}` : `${lastEvent()} ${instruction(table.turn)}`.trim(),
  ];
}

export function drawStatus() {
  const { table, ply, half, hint, notice } = state;
  const [headline, detail] = message();
  setText("headline", headline);
  setText("detail", detail);
  setText("notice", notice);
  const ended = table.end !== null && ply === null;
  const mood = ended
    ? "ended"
    : half
      ? "mill"
      : table.computerToMove && ply === null
        ? "thinking"
        : "";
  byId("status").dataset.mood = mood;
  byId("finale").hidden = !ended || state.panel === "analysis";
  setText("finale-headline", table.end?.headline ?? "");
  button("undo").disabled = !table.canUndo && !half;
  button("hint").disabled = !table.turn || hint === "pending";
  button("hint").hidden = button("resign").hidden = table.end !== null;
  button("again").hidden = button("review").hidden = table.end === null;
  button("first").disabled = button("previous").disabled = shownPly() === 0;
  button("next").disabled = button("last").disabled = shownPly() === lastPly();
}

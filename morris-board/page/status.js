// The card that says what has happened and what to do next, and the rules in force.

import { byId, sentence, setText } from "./dom.js";
import { isExploring, lastPly, line, mode, openTurn, shownFrame } from "./state.js";
import { shownPly, shownReview, showsGame, state } from "./state.js";
import { SIDE_NAMES, describeMove, describeRules, numberedMove, playerName } from "./words.js";

/** @typedef {[headline: string, detail: string, isEstimate?: boolean]} Message */

/** @type {Record<string, string>} */
const STATED_RESULTS = { "1-0": "Light won", "0-1": "Dark won", "1/2-1/2": "The game was drawn" };

function instruction() {
  const turn = openTurn();
  const frame = shownFrame();
  if (!turn) return "";
  if (state.lifted) return "Choose a green point.";
  if (turn.places.length > 0) {
    const mayMove = Object.keys(turn.reach).length > 0;
    return mayMove ? "Place a man, or move one." : "Place a man on an empty point.";
  }
  const flies = frame[frame.mover].phase === "flying";
  return flies ? "Fly a man to any empty point." : "Move a man along a line.";
}

/** The move that led here and, until both have moved, the throw of the die. */
function lastEvents() {
  const { frames } = line();
  const ply = shownPly();
  const dice = showsGame() && ply < 2 ? state.game.dice : null;
  const score = dice && `${Math.max(...dice)} to ${Math.min(...dice)}`;
  const { move } = frames[ply];
  return words(
    score && `${playerName(frames[0].mover)} won the throw, ${score}.`,
    move && describeMove(move, frames[ply - 1].mover),
  );
}

/** @param {(string | null | undefined | false)[]} sentences */
const words = (...sentences) => sentences.filter(Boolean).join(" ");

/** @returns {Message | null} What the review says of the position on show. */
function verdict() {
  const review = shownReview();
  if (state.panel !== "analysis" || state.lifted) return null;
  if (state.seekDeciding && !review?.complete) {
    return ["Analysing…", `${review?.positions.length ?? 0} of ${lastPly() + 1} positions.`];
  }
  const ply = shownPly();
  const coming = review?.moves[ply]?.mistake;
  if (coming) {
    const article = coming.isSerious ? "A" : "An";
    const headline =
      review.deciding === ply ? "The move that decided the game" : `${article} ${coming.name}`;
    return [
      headline,
      words(coming.explanation, "Play the blue move to try it."),
      !coming.isCertain,
    ];
  }
  const made = review?.moves[ply - 1]?.mistake;
  const score = review?.positions[ply]?.score;
  if (state.ply === null) {
    const { end } = state.game;
    if (!end || !review?.conclusion) return null;
    const deciding = review.deciding === null ? null : review.moves[review.deciding]?.mistake;
    return [end.headline, words(end.reason, review.conclusion), deciding?.isCertain === false];
  }
  if (made) return [`After ${numberedMove(ply)}${made.mark}`, made.explanation, !made.isCertain];
  return score ? [earlierHeadline(), words(lastEvents(), comment(), sentence(score))] : null;
}

const earlierHeadline = () =>
  shownPly() === 0 ? "The start" : `After ${numberedMove(shownPly())}`;

/** What a loaded record says of the position on show. */
function comment() {
  const text = state.game.comments[shownPly()];
  return text && !state.lifted ? `“${text}”` : "";
}

/** @returns {Message} */
function gameMessage() {
  const { game, ply, hint, stalled } = state;
  if (ply !== null) {
    const invitation = state.lifted ? instruction() : "Make a move to try a variation.";
    return [earlierHeadline(), words(lastEvents(), comment() || invitation)];
  }
  if (game.end) return [game.end.headline, game.end.reason];
  if (stalled) return ["The computer cannot move", ""];
  if (game.computerToMove) return ["The computer is thinking…", lastEvents()];
  const headline = game.opponent ? "Your move" : `${SIDE_NAMES[shownFrame().mover]} to move`;
  if (hint === "pending") return [headline, "Looking for a hint…"];
  const stated = game.statedResult && `${STATED_RESULTS[game.statedResult]}, says the record.`;
  if (isExploring()) {
    return [headline, words(lastEvents(), "In the explorer, a move is tried in a variation.")];
  }
  const aim = game.isBlank && state.choices.aim;
  return [headline, words(stated, lastEvents(), aim, comment() || instruction())];
}

/** @returns {Message} */
function message() {
  const { setup, half, hint, exercise, ply } = state;
  if (state.seekMistakes) return ["Looking for your mistakes…", "Each will be posed as a puzzle."];
  if (setup) {
    const remark = setup.problem ? sentence(setup.problem) : setup.doubt;
    return [
      "Set up a position",
      words("Tap a point for a light man, again for a dark one.", remark),
    ];
  }
  if (hint && hint !== "pending" && ply === null) {
    const headline = hint.move ? `Hint: ${hint.move.text}` : "Hint";
    const mill = half && "Your mill still waits: take a man, or Undo.";
    return [headline, words(mill, hint.words, hint.basis), hint.isEstimate];
  }
  if (half) {
    const headline =
      half.frame.move.takes.length > 0 ? "Two mills! Take another man" : "Mill! Take a man";
    return [headline, "Choose one in a red ring, or your moved man to take the move back."];
  }
  if (!exercise) return verdict() ?? gameMessage();
  const { headline, detail, isEstimate, kind } = exercise;
  if (hint === "pending") return [headline, "Looking for a hint…"];
  return [headline, words(detail, kind !== "lesson" && instruction()), isEstimate];
}

const MOODS = { open: "", waiting: "thinking", failed: "alert", done: "ended" };

function mood() {
  const { game, exercise, half, ply, stalled } = state;
  if (state.seekMistakes) return "thinking";
  if (half) return "alert";
  if (exercise) return MOODS[exercise.stage];
  if (!showsGame() || ply !== null) return "";
  return game.end ? "ended" : game.computerToMove && !stalled ? "thinking" : "";
}

export function drawStatus() {
  const [headline, detail, isEstimate] = message();
  setText("headline", headline);
  setText("detail", detail);
  byId("estimate-link").hidden = !isEstimate;
  setText("notice", state.notice);
  byId("status").dataset.mood = mood();
  document.body.dataset.mode = mode();
  const { rules } = line();
  const caption = [
    mode() === "variation" && "Variation",
    state.exercise?.title,
    state.exercise?.kind !== "drill" && rules.name,
    rules.houseRules.length > 0 && "house rules",
  ];
  setText("caption", caption.filter(Boolean).join(" · "));
  setText("rules-in-force", describeRules(rules));
}

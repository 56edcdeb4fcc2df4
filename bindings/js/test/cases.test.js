// The cases that Rust, C and Python answer too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Attempt, Drill, Engine, Game, GameRecord, Position, Puzzle } from "../node.js";

const LIMITS = { depth: 4 };
const words = (text) => text.split(/\s/).filter(Boolean);

function tapped(game, points) {
  const turn = game.turn();
  words(points).forEach((point) => turn.tap(point));
  return turn;
}

const QUESTIONS = {
  position: (game) => [game.position],
  legal: (game) => game.legalMoves().sort(),
  outcome: ({ result, outcome }) => [result, outcome && `${outcome.result} ${outcome.reason}`],
  pgn: (game) => words(`${game}`),
  record(_, text) {
    const record = GameRecord.parse(text);
    return [...record.toGame().moves, record.result];
  },
  taps(game, points) {
    const { move, step, liftable, destinations, takeable } = tapped(game, points);
    return move ? [move] : [step, ...{ start: liftable, drop: destinations, take: takeable }[step]];
  },
  turn: (game, points) => [JSON.stringify(tapped(game, points))],
  search(game, moves) {
    const { bestMove, score } = new Engine().search(game, { ...LIMITS, moves: words(moves) });
    return [bestMove, score.text];
  },
  hint(game) {
    const hint = new Engine().hint(game, LIMITS);
    return hint ? [hint.result, hint.source] : [];
  },
  review: (game) => new Engine().review(game, LIMITS).moves.map(({ severity }) => severity),
  explore(game) {
    const { moves } = new Engine().explore(game, LIMITS);
    const group = (it) => [it.same.length + 1, it.value, it.replies, it.losing_replies].join(":");
    return moves.map(group).sort();
  },
  puzzle(_, argument) {
    const [puzzle, tries] = argument.split(" @ ");
    const attempt = new Attempt(new Puzzle(puzzle));
    return words(tries).map((move) => attempt.play(move).kind);
  },
  drill: (game, drill) => [new Engine().answerDrill(new Drill(drill), game, LIMITS).status],
};

function answer([question, rules, start, moves, argument]) {
  const game = Game.fromPosition(new Position(start || undefined, rules));
  words(moves).forEach((move) => game.play(move));
  const parts = QUESTIONS[question](game, argument);
  return parts.map((part) => part ?? "none").join(" ") || "none";
}

test("the shared cases get their answers", () => {
  const lines = readFileSync(new URL("../../cases.tsv", import.meta.url), "utf8").split("\n");
  const cases = lines.filter((line) => /^\w/.test(line)).map((line) => line.split("\t"));
  assert.ok(cases.length > 0);
  for (const row of cases) {
    const [expected, cause] = row[5].split("error: ");
    if (cause)
      assert.throws(
        () => answer(row),
        ({ message }) => message.includes(cause),
        `${row}`,
      );
    else assert.equal(answer(row), expected, `${row}`);
  }
});

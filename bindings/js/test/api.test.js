import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Attempt,
  Drill,
  Engine,
  Game,
  GameRecord,
  Position,
  Puzzle,
  RecordReader,
  Rules,
} from "../node.js";

const ENDING = "WW.W..../BB.B..../........ w 0 0 0 30";

test("rules are made from text, and serve as it does", () => {
  const rules = new Rules("morabaraba").withHouseRule("flying", "off");
  assert.deepEqual(
    [rules.variant, rules.houseRules, rules.points.length, rules.mills.length],
    ["morabaraba", [["flying", "off"]], 24, 20],
  );
  assert.deepEqual(rules.neighbours("a7").sort(), ["a4", "b6", "d7"]);
  assert.equal(`${new Game(rules).rules}`, "morabaraba flying=off");
  assert.equal(new Position(undefined, rules).inHand("black"), 12);
});

test("positions count, move and print", () => {
  assert.equal(new Position().perft(5), 5_140_800);
  const position = new Position(ENDING);
  assert.deepEqual(
    [position.phase("white"), position.manAt("b6"), position.manAt("a1"), position.moveNumber],
    ["flying", "black", null, 30],
  );
  assert.equal(position.after("g4-g7xb6").outcome.reason, "two-men");
  assert.equal(`${position}`, ENDING);
  assert.deepEqual(new Position(position.toText("sanmill")).men("black"), position.men("black"));
});

test("a turn shows its half-made move, and can be taken back", () => {
  const turn = new Position(ENDING).turn();
  turn.lift("g4");
  assert.deepEqual([turn.lifted, turn.destinations.length], ["g4", 18]);
  turn.dropOn("g7");
  assert.deepEqual(
    [turn.closedMills, turn.takeable.length, turn.manAt("g7"), turn.move],
    [[["a7", "d7", "g7"]], 3, "white", null],
  );
  turn.takeBack();
  assert.equal(turn.step, "start");
});

test("a game ends, goes back, and travels as text", () => {
  const game = new Game("lasker");
  game.play("d6");
  const copy = game.clone();
  game.resign("black");
  assert.deepEqual(Game.parse(`${game}`).outcome, {
    winner: "white",
    result: "1-0",
    reason: "resignation",
  });
  assert.deepEqual([game.undoEnding(), game.undo(), game.undo()], [true, "d6", null]);
  assert.deepEqual([copy.moves, copy.positions.length], [["d6"], 2]);
});

test("bad input names its cause, and harms nothing", () => {
  const [game, engine] = [new Game(), new Engine()];
  game.play("d6");
  for (const [name, message, call] of [
    ["IllegalMoveError", /d6 is occupied/, () => game.play("d6")],
    ["ArgumentError", /z9/, () => game.play("z9")],
    ["Error", /expected a string/, () => game.play(7)],
    ["ArgumentError", /Game or Position/, () => engine.search(`${game}`, { depth: 1 })],
    ["ArgumentError", /GameRecord or Game/, () => engine.review(null)],
    ["IllegalMoveError", /d6 is occupied/, () => engine.search(game, { depth: 1, moves: ["d6"] })],
    ["ArgumentError", /invalid type/, () => Game.fromJSON({ __wbg_ptr: 1114120 })],
    ["ArgumentError", /puzzle/, () => new Puzzle("d6")],
    ["ArgumentError", /chess/, () => new Game("chess")],
    ["ArgumentError", /depth, nodes or milliseconds/, () => engine.search(game)],
    ["ArgumentError", /depth, nodes or milliseconds/, () => engine.search(game, { depth: NaN })],
    ["ArgumentError", /unknown field `deep`/, () => engine.search(game, { deep: 3 })],
    ["ArgumentError", /-1/, () => engine.search(game, { depth: -1 })],
    ["ArgumentError", /milliseconds/, () => engine.search(game, { milliseconds: -1 })],
    ["ArgumentError", /11/, () => new Engine({ strength: 11 })],
    ["ArgumentError", /hash table/, () => new Engine({ hashMegabytes: 4000 })],
    ["ArgumentError", /not a Morris network/, () => engine.loadNetwork(new Uint8Array(99))],
    ["RecordError", /no game/, () => GameRecord.parse("")],
    ["RecordError", /several/, () => GameRecord.parse("1. d6 1-0\n\n1. f4 0-1")],
  ]) {
    assert.throws(call, { name, message });
  }
  assert.ok(game.legalMoves().includes(engine.search(game, { depth: 3 }).bestMove));
});

test("time alone ends a search", () => {
  const report = new Engine().search(new Game(), { milliseconds: 30 });
  assert.ok(report.milliseconds >= 30 && report.depth < 120);
});

test("progress ends a search by its answer or by throwing", () => {
  const [game, engine] = [new Game(), new Engine()];
  assert.equal(engine.search(game, { depth: 99 }, ({ depth }) => depth < 3).depth, 3);
  assert.throws(() => engine.search(game, { depth: 99 }, () => assert.fail("enough")), /enough/);
  assert.equal(engine.search(game, { depth: 2, moves: ["a1"] }).bestMove, "a1");
});

test("a step of the ladder repeats with its seed, and loses to full strength", () => {
  const play = () => {
    const game = new Game();
    const engines = { white: new Engine({ strength: 1, seed: 5 }), black: new Engine() };
    while (!game.outcome) {
      game.play(engines[game.position.sideToMove].search(game, { nodes: 3000 }).bestMove);
    }
    return game;
  };
  const game = play();
  assert.equal(game.outcome.winner, "black");
  assert.deepEqual(play().moves, game.moves);
});

test("a review reports its progress, and can end early", () => {
  const shares = [];
  const record = GameRecord.parse("1. d6 f4 2. d2 *");
  const review = new Engine().review(record, { depth: 3 }, (share) => shares.push(share) < 2);
  assert.deepEqual([shares, review.moves.length, review.scores.length], [[0.25, 0.5], 1, 2]);
});

test("a review leaves an imposed opening unmarked, and the book is exact", () => {
  const moves = "1. b2 d6 2. a4 g4 3. d3 d2 4. c4 b4 *";
  /** @param {string} text */
  const marks = (text) =>
    new Engine().review(GameRecord.parse(text), { depth: 2 }).moves.filter((it) => it.severity);
  assert.ok(marks(moves).length > 0 && marks(moves).every(({ isCertain }) => isCertain));
  assert.deepEqual(marks(`[OpeningPlies "8"]\n\n${moves}`), []);
  const hint = new Engine().hint(GameRecord.parse(moves).toGame(), { depth: 2 });
  assert.deepEqual([hint?.result, hint?.source, hint?.limitations], ["loss", "book", []]);
});

test("a record keeps its notes, and a file may be UTF-16", () => {
  const file = Buffer.from('\ufeff[White "Zoë"]\r\n\r\n1. d6 {usual} f4 *', "utf16le");
  const record = GameRecord.parse(file, { rules: new Rules("twelve") });
  record.addVariation(1, ["b4"]);
  record.addNag(1, 1);
  record.setResult("1-0");
  const again = GameRecord.parse(`${record}`);
  assert.deepEqual(
    [again.tag("White"), again.result, again.toGame().rules.variant, again.plies[0].comments],
    ["Zoë", "1-0", "twelve", ["usual"]],
  );
  assert.deepEqual([again.plies[1].nags, again.plies[1].variations[0][0].move], [[1], "b4"]);
  assert.equal(GameRecord.parse(`${record}`, { forcedRules: "nine" }).toGame().rules.men, 9);
});

test("a reader goes on after a bad game", () => {
  const reader = new RecordReader("1. d6 d6 1-0\n\n1. a7 a1 0-1");
  assert.throws(() => reader.read(), { name: "RecordError", message: /d6 is occupied/ });
  assert.deepEqual([reader.read().result, reader.read()], ["0-1", undefined]);
});

test("every value reads back from its JSON", () => {
  const game = Game.fromPosition(new Position(ENDING, "twelve flying=on"));
  const turn = game.turn();
  turn.tap("g4");
  ["g4-g1", "f4-f6xa7"].forEach((move) => game.play(move));
  const record = GameRecord.parse('[White "Zoë"] 1. d6 {usual} *');
  const review = new Engine().review(game, { depth: 3 });
  const attempt = new Attempt(Puzzle.shipped().find(({ solution }) => solution.length > 1));
  attempt.play(attempt.nextMove);
  for (const [value, seen] of [
    [game.rules, String],
    [game.position, (it) => `${it.rules} ${it}`],
    [game, (it) => [it.moves, it.outcome, `${it.rules}`]],
    [turn, (it) => [it.lifted, `${it.position}`]],
    [record, String],
    [review, (it) => [it.moves, it.decidingPly, it.conclusion]],
    [attempt.puzzle, (it) => [it.solution, it.themes, it.grade]],
    [attempt, (it) => [it.game.moves, it.nextMove]],
    [Drill.shipped()[0], (it) => [it.task, it.material]],
  ]) {
    const again = value.constructor.fromJSON(JSON.parse(JSON.stringify(value)));
    assert.deepEqual(seen(again), seen(value));
    assert.throws(() => value.constructor.fromJSON(JSON.stringify(value)), /JSON.parse/);
  }
  const engine = new Engine(JSON.parse(JSON.stringify(new Engine({ level: "easy", seed: 7 }))));
  assert.deepEqual(engine.toJSON(), { level: "easy", seed: 7 });
});

test("a record that could not be read back is not saved", () => {
  const record = new GameRecord(new Game());
  for (let number = 0; number < 300; number++) record.setTag(`Tag${number}`, "x");
  assert.throws(() => JSON.stringify(record), { name: "RecordError", message: /256 tags/ });
});

test("a position serves as a game, a game as a record, and a weak engine needs no limits", () => {
  const [position, engine] = [new Position(ENDING), new Engine()];
  assert.equal(engine.search(position, { depth: 2 }).score.text, "+M1");
  const game = Game.fromPosition(position);
  game.play("g4-g1");
  const puzzle = engine.practice(engine.review(game, { depth: 4 }), game, 0, { depth: 4 });
  assert.match(puzzle.solution[0], /^g4-g7x/);
  assert.equal(engine.practice(engine.review(game, { depth: 4 }), game, 1, { depth: 4 }), null);
  assert.ok(game.legalMoves().includes(new Engine({ strength: 2 }).search(game).bestMove));
});

test("engines that nobody frees do not pile up, and an idle one keeps its settings", () => {
  const [game, idle] = [new Game(), new Engine({ strength: 1, seed: 5 })];
  const first = idle.search(game).lines;
  const search = () => new Engine({ hashMegabytes: 16 }).search(game, { depth: 1 });
  search();
  const before = process.memoryUsage.rss();
  for (let count = 0; count < 60; count++) search();
  assert.ok(process.memoryUsage.rss() - before < 200e6);
  assert.deepEqual(idle.search(game).lines, first);
  assert.equal(new Engine().search(game, { depth: 6 }, search).depth, 6);
});

test("any number of engines that take turns remember as much as one alone", () => {
  const search = (engine) => engine.search(new Position(), { depth: 5 }).nodes;
  const alone = new Engine();
  const [first, second] = [search(alone), search(alone)];
  assert.notEqual(first, second);
  const engines = Array.from({ length: 6 }, () => new Engine());
  assert.deepEqual(engines.map(search), Array(6).fill(first));
  assert.deepEqual(engines.map(search), Array(6).fill(second));
});

"""The cases that Rust, C and JavaScript answer too."""

import re
from pathlib import Path

import pytest
from morris_engine import Attempt, Drill, Engine, Game, Position, Puzzle, Record

LINES = (Path(__file__).resolve().parents[2] / "cases.tsv").read_text("utf-8").splitlines()
CASES = [line.split("\t") for line in LINES if not line.startswith("#")]
DEPTH = 4


def tapped(game, points):
    turn = game.turn()
    for point in points.split():
        turn.tap(point)
    return turn


def ask(question, game, argument):
    match question:
        case "position":
            return [game.position]
        case "legal":
            return sorted(game.legal_moves())
        case "outcome":
            return [game.result, game.outcome]
        case "pgn":
            return str(game).split()
        case "record":
            record = Record.parse(argument)
            return [*record.moves, record.result]
        case "taps":
            turn = tapped(game, argument)
            points = {"start": turn.liftable, "drop": turn.destinations, "take": turn.takeable}
            return [turn.move] if turn.move else [turn.step, *points[turn.step]]
        case "turn":
            return [tapped(game, argument).to_json()]
        case "search":
            report = Engine().search(game, depth=DEPTH, moves=argument.split())
            return [report.best_move, report.score]
        case "hint":
            hint = Engine().hint(game, depth=DEPTH)
            return [hint.result, hint.source] if hint else []
        case "review":
            return [move.severity for move in Engine().review(game, depth=DEPTH).moves]
        case "explore":
            return sorted(
                f"{len(it.same) + 1}:{it.value}:{it.replies}:{it.losing_replies}"
                for it in Engine().explore(game, depth=DEPTH).moves
            )
        case "puzzle":
            puzzle, tries = argument.split(" @ ")
            attempt = Attempt(Puzzle(puzzle))
            return [attempt.play(move).kind for move in tries.split()]
        case "drill":
            return [Engine().answer_drill(Drill(argument), game, depth=DEPTH).status]


def answer(question, rules, start, moves, argument):
    game = Game(start=Position(start or None, rules))
    for move in moves.split():
        game.play(move)
    parts = ask(question, game, argument)
    return " ".join("none" if part is None else str(part) for part in parts) or "none"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_shared_case_gets_its_answer(case):
    *asked, expected = case
    if expected.startswith("error: "):
        with pytest.raises(ValueError, match=re.escape(expected.removeprefix("error: "))):
            answer(*asked)
    else:
        assert answer(*asked) == expected

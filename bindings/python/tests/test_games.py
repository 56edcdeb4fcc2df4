import copy
import pickle
from collections.abc import Callable
from xml.etree import ElementTree

import pytest
from morris_engine import (
    Game,
    IllegalMoveError,
    Outcome,
    Position,
    Record,
    Rules,
    Score,
    Verdict,
    random_games,
)


def test_house_rules_are_keywords_or_text() -> None:
    rules = Rules("morabaraba", mill_return=False, endgame_draw_limit=20, draw_limit=None)
    assert rules == Rules("morabaraba mill-return=off draw-limit=none endgame-draw-limit=20")
    assert (rules.men, rules.mill_return, rules.draw_limit) == (12, False, None)
    assert (len(rules.mills), rules.neighbours("a7")) == (20, ["d7", "a4", "b6"])


def test_counting_through_the_strings_gives_the_known_perft() -> None:
    def leaves(position: Position, depth: int) -> int:
        moves = position.legal_moves()
        return (
            len(moves) if depth == 1 else sum(leaves(position.after(m), depth - 1) for m in moves)
        )

    assert Position().perft(5) == 5_140_800
    with_double_captures = Position(
        "WW.WW.../BBB...../...B.... w 5 5 0 5", "nine double-capture=on"
    )
    assert "g7xe4xb6" in with_double_captures.legal_moves()
    assert leaves(with_double_captures, 3) == with_double_captures.perft(3)


def test_a_barred_return_is_refused_with_its_reason() -> None:
    game = Game(
        start=Position("WWW...../W.WB.B.B/.B.B.B.. w 0 0 0 30", "morabaraba mill-return=off")
    )
    game.play("d7-d6xd5")
    game.play("d3-c3")
    assert game.position.barred_move("white") == "d6-d7"
    with pytest.raises(IllegalMoveError, match="may not return to d7"):
        game.play("d6-d7xc3")


@pytest.mark.parametrize(
    ("end", "outcome"),
    [
        (lambda game: game.resign("white"), "0-1 resignation"),
        (lambda game: game.lose_on_time("Black"), "1-0 time"),
        (Game.agree_draw, "1/2-1/2 agreement"),
    ],
)
def test_a_declared_end_is_kept_until_taken_back(end: Callable[[Game], None], outcome: str) -> None:
    game = Game()
    game.play("d6")
    end(game)
    assert pickle.loads(pickle.dumps(game)).outcome == Outcome(outcome)
    assert game.legal_moves() == []
    assert game.undo_ending()
    assert (game.undo(), game.undo(), game) == ("d6", None, Game())


def test_values_survive_pickling_and_copies_are_apart() -> None:
    game = random_games(1, "twelve mill-return=off", seed=3)[0]
    for value in [
        game,
        game.rules,
        game.position,
        game.outcome,
        Record(game),
        Score("+M5"),
        Verdict("win 3"),
    ]:
        assert pickle.loads(pickle.dumps(value)) == value
    for other in [game.copy(), copy.copy(game), copy.deepcopy(game)]:
        other.undo()
        assert other.moves == game.moves[:-1]


def test_a_position_draws_itself() -> None:
    game = Game()
    game.play("d6")
    picture = ElementTree.fromstring(game.position._repr_svg_())
    fills = [circle.get("fill") for circle in picture.iterfind(".//{*}circle")]
    assert (len(fills), fills.count("white"), fills.count("black")) == (24, 1, 0)
    assert game._repr_svg_() == game.position._repr_svg_()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Rules("six"), ValueError, "unknown variant"),
        (lambda: Rules(hopping=True), ValueError, "unknown house rule"),
        (lambda: Rules(men=13), ValueError, "3 to 12"),
        (
            lambda: Position("......../......../........ w 12 12 0 1"),
            ValueError,
            "White has 12 men",
        ),
        (lambda: Position().men("red"), ValueError, "not a colour"),
        (lambda: Position().turn().apply(72), ValueError, "0 to 71"),
        (lambda: Position().turn().apply(-1), ValueError, "0 to 71"),
        (lambda: Position().turn().apply("take d6"), IllegalMoveError, "does not come next"),
        (lambda: Game().play("d4"), ValueError, "not a point"),
        (lambda: Game().play("d6-d5"), IllegalMoveError, "must be placed"),
        (lambda: Game("twelve", start=Position()), ValueError, "has the rules nine"),
    ],
)
def test_errors_name_their_cause(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()


def test_a_position_is_made_from_lists_of_men() -> None:
    position = Position.from_men(["d6"], [], side_to_move="black", in_hand=(8, 9))
    assert position == Position().after("d6")
    with pytest.raises(ValueError, match="both sides have a man on d6"):
        Position.from_men(["d6"], ["d6"], in_hand=(8, 8))
    with pytest.raises(ValueError, match="f4 is listed twice"):
        Position.from_men(["d6"], ["f4", "f4"], in_hand=(8, 7))

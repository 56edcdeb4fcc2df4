"""What `multiprocessing` needs: work in a forked child, and results that come back."""

import copy
import itertools
import multiprocessing
import pickle
from pathlib import Path

import pytest
from morris_engine import (
    Attempt,
    Engine,
    Game,
    Position,
    Record,
    Report,
    Review,
    shipped_drills,
    shipped_puzzles,
    solve,
)

ENDING = Position("WW.W..../BB.B..../........ w 0 0 0 30")
THROWN = Record.parse(f'[FEN "{ENDING}"]\n\n30. g4-g1 f4-f6xa7 0-1')
# Only a failing test waits this long.
PATIENCE = 300


def again(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_can_do_all_that_its_parent_has_done(tables, tmp_path: Path):
    engine = Engine(threads=2, tables=tables)
    assert tables.verify() == []
    engine.search(Game(), depth=6)
    fork = multiprocessing.get_context("fork")
    receiver, sender = fork.Pipe(duplex=False)

    def work():
        faults = solve(tmp_path, max_men=3, values_only=True).verify()
        sender.send((faults, engine.search(Game(), depth=6), engine.search(ENDING, depth=2)))

    child = fork.Process(target=work, daemon=True)
    child.start()
    sender.close()
    try:
        assert receiver.poll(PATIENCE)
        faults, opening, ending = receiver.recv()
    finally:
        child.kill()
        child.join()
    assert (faults, opening.depth, str(ending.verdict)) == ([], 6, "win 1")


def test_results_are_pickled_whole():
    engine, puzzle, drill = Engine(), shipped_puzzles()[0], shipped_drills()[0]
    report, review = engine.search(ENDING, depth=3, lines=2), engine.review(THROWN, depth=4)
    explored = engine.explore(Game())
    game = Game(start=drill.position)
    game.play(game.legal_moves()[0])
    values = [report, report.lines[1], review, engine.hint(ENDING), explored, explored.moves[0]]
    values += [puzzle, Attempt(puzzle).play(puzzle.solution[0])]
    values += [drill, engine.answer_drill(drill, game, depth=2)]
    for value in values:
        assert again(value) == value
        assert hash(again(value)) == hash(value)
    assert report != report.lines[0]
    assert again(review).deciding_ply == 0
    assert again(review.moves[0]).severity == "blunder"


def test_labels_and_plies_are_pickled(tables):
    assert again(tables.probe_many([ENDING])).values.tolist() == [2]
    assert again(Engine().search_many([ENDING], depth=2)).best_moves[0].startswith("g4-g7x")
    ply = again(Record.parse("1. d6! {usual} (1. f4 b4) *").plies[0])
    assert (ply.move, ply.nags, ply.comments) == ("d6", [1], ["usual"])
    assert [later.move for later in ply.variations[0]] == ["f4", "b4"]


@pytest.mark.parametrize("duplicate", [again, copy.copy, copy.deepcopy, lambda turn: turn.copy()])
def test_a_copy_of_a_turn_goes_on_apart(duplicate):
    turn = ENDING.turn()
    turn.tap("g4")
    other = duplicate(turn)
    other.tap("g7")
    assert (turn.step, other.step, other.position) == ("drop", "take", ENDING)


def test_an_attempt_equals_its_copy_until_one_goes_on():
    attempt = Attempt(shipped_puzzles()[0])
    other = again(attempt)
    assert other == attempt
    other.play(other.next_move)
    assert other != attempt


def test_a_record_beyond_the_limits_of_a_file_is_pickled():
    record = Record.parse("1. d6 *")
    for number in range(300):
        record.set_tag(f"Tag{number}", "x")
    record.add_comment(0, "a" * 2**21)
    assert again(record) == record


def test_damaged_json_names_its_fault():
    with pytest.raises(ValueError, match="missing field"):
        Report.from_json('{"version": 1}')
    with pytest.raises(ValueError, match="expected value"):
        Review.from_json("review")


@pytest.mark.parametrize(
    "call",
    [
        lambda items: Engine().search(Game(), depth=1, moves=items),
        lambda items: Record.parse("1. d6 *").add_variation(0, items),
        lambda items: Position.from_men(items, []),
    ],
)
def test_an_absurd_list_raises(call):
    for items in [range(2**40), "d6"]:
        with pytest.raises(TypeError):
            call(items)
    with pytest.raises(ValueError, match="a million"):
        call(itertools.repeat("d6"))

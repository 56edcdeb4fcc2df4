import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pytest
from morris_engine import (
    Control,
    Engine,
    Game,
    IllegalMoveError,
    Position,
    Record,
    Report,
    Score,
    random_games,
)

WIN_IN_ONE = Position("WW.W..../B.B.B.../........ w 0 0 0 30")
FOREVER = 1e6


def test_a_search_reports_each_depth_and_repeats_itself() -> None:
    depths: list[int] = []
    report = Engine().search(Game(), depth=4, lines=3, progress=lambda r: depths.append(r.depth))
    assert depths[:4] == [1, 2, 3, 4]
    assert [line.score for line in report.lines] == sorted(
        (line.score for line in report.lines), reverse=True
    )
    assert (len(report.lines), report.lines[0].moves[0]) == (3, report.best_move)
    again = Engine().search(Position(), depth=4, lines=3)
    assert (again.best_move, again.nodes) == (report.best_move, report.nodes)


def test_a_forced_win_is_found_unless_other_moves_are_asked_for() -> None:
    report = Engine().search(WIN_IN_ONE, depth=3)
    assert (report.score, report.score.plies) == (Score("+M1"), 1)
    assert Engine().search(WIN_IN_ONE, depth=3, moves=["a7-a4"]).best_move == "a7-a4"


def test_a_weak_engine_needs_no_limit() -> None:
    for engine in [Engine(strength=1), Engine(level="easy")]:
        assert engine.search(Game()).best_move in Game().legal_moves()


def test_many_positions_get_labels() -> None:
    labels = Engine().search_many([WIN_IN_ONE, WIN_IN_ONE.after("g4-g7xb6")], depth=2)
    assert labels.scores[0] == int(Score("+M1"))
    assert labels.scores[1] < 0
    assert str(labels.best_moves[0]).startswith("g4-g7x")
    assert labels.best_moves[1] is None
    assert labels.first_actions.tolist() == [WIN_IN_ONE.rules.actions.index("lift g4"), -1]


def test_a_review_marks_the_move_that_misses_a_win() -> None:
    game = Game(start=Position("WW.W..../BB.B..../........ w 0 0 0 30"))
    game.play("g4-g1")
    game.play("f4-f6xa7")
    shares: list[float] = []
    record = Record(game)
    review = Engine().review(record, depth=4, progress=shares.append)
    missed = review.moves[0]
    assert (missed.move, missed.severity, review.deciding_ply) == ("g4-g1", "blunder", 0)
    assert missed.better_line[0].startswith("g4-g7x")
    assert (review.advantage[0], review.advantage[-1], shares[-1]) == (1, -1, 1)
    puzzle = Engine().practice(review, record, 0, depth=4)
    assert puzzle is not None
    assert puzzle.solution[0].startswith("g4-g7x")
    review.annotate(record)
    assert record.plies[0].nags == [4]


def test_a_hint_and_a_line_carry_what_the_book_knows() -> None:
    game = Record.parse("1. b2 d6 2. a4 g4 3. d3 d2 4. c4 b4 *").to_game()
    hint = Engine().hint(game, depth=2)
    assert hint is not None
    assert (hint.result, hint.source, hint.limitations) == ("loss", "book", [])
    assert hint.reasons
    assert "already lost" in hint.text
    line = Engine().search(game, depth=2).lines[0]
    assert (line.known_result, line.source) == ("loss", "book")


def test_other_threads_run_during_a_search_and_can_stop_it() -> None:
    engine, control, started = Engine(), Control(), threading.Event()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(
            engine.search, Game(), control=control, progress=lambda _: started.set()
        )
        started.wait()
        try:
            with pytest.raises(RuntimeError, match="busy"):
                engine.search(Game(), depth=1)
        finally:
            control.stop()
        assert search.result().best_move in Game().legal_moves()


@pytest.mark.parametrize(
    "endless",
    [
        lambda engine: engine.search(Game(), seconds=FOREVER),
        lambda engine: engine.search_many([Position()] * 1000, seconds=FOREVER),
        lambda engine: engine.review(random_games(1)[0], seconds=FOREVER),
        lambda _: Position().perft(30),
    ],
)
def test_ctrl_c_ends_long_work(endless: Callable[[Engine], object]) -> None:
    engine = Engine()
    # The timer runs only if the work has let go of the GIL.
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])

    def work() -> None:
        ctrl_c.start()
        endless(engine)

    with pytest.raises(KeyboardInterrupt):
        work()
    assert engine.search(Game(), depth=2).depth == 2


def test_an_exception_from_progress_ends_the_search() -> None:
    def refuse(report: Report) -> None:
        raise LookupError(report.depth)

    with pytest.raises(LookupError, match="1"):
        Engine().search(Game(), seconds=FOREVER, progress=refuse)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Engine(strength=11), ValueError, "1 to 10"),
        (lambda: Engine(level="brutal"), ValueError, "brutal"),
        (lambda: Engine().load_network(b"weights"), ValueError, "network"),
        (lambda: Engine(threads=0), ValueError, "threads"),
        (lambda: Engine().search(Game()), ValueError, "depth, nodes or seconds"),
        (lambda: Engine().search(Game(), seconds=-1), ValueError, "negative"),
        (lambda: Engine().search(Game(), depth=1, moves=["d6-d5"]), IllegalMoveError, "placed"),
    ],
)
def test_errors_name_their_cause(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()

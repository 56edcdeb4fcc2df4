import pickle
import shutil
from pathlib import Path

import pytest
from morris_engine import Engine, Game, Position, TableError, Tables, Verdict, solve

WIN_IN_ONE = Position("WW.W..../B.B.B.../........ w 0 0 0 30")


def test_positions_and_games_get_their_values(tables: Tables) -> None:
    assert tables.probe(WIN_IN_ONE) == tables.probe(Game(start=WIN_IN_ONE)) == Verdict("win 1")
    ranking = tables.rank_moves(WIN_IN_ONE)
    assert ranking is not None
    assert sorted(move for move, _ in ranking) == sorted(WIN_IN_ONE.legal_moves())
    assert ranking[0][1] == max(verdict for _, verdict in ranking) == Verdict("win 1")
    assert Engine(tables=tables).search(WIN_IN_ONE, depth=1).verdict == Verdict("win 1")
    assert pickle.loads(pickle.dumps(tables)).probe(WIN_IN_ONE) == Verdict("win 1")


def test_there_is_no_value_beyond_the_tables(tables: Tables) -> None:
    other_rules = Position(str(WIN_IN_ONE), "nine mill-return=off")
    assert [tables.probe(Position()), tables.rank_moves(Game()), tables.probe(other_rules)] == [
        None
    ] * 3
    assert "mill-return" in tables.coverage(other_rules)


def test_labels_equal_single_probes(tables: Tables) -> None:
    positions = [WIN_IN_ONE.after(move) for move in WIN_IN_ONE.legal_moves()]
    verdicts = [verdict for verdict in map(tables.probe, positions) if verdict]
    labels = tables.probe_many([*positions, Position()])
    assert labels.known.tolist() == [True] * len(positions) + [False]
    assert labels.values.tolist() == [*map(int, verdicts), -128]
    assert labels.plies.tolist() == [-1 if v.plies is None else v.plies for v in verdicts] + [-1]


def test_an_interrupted_solve_resumes(tmp_path: Path) -> None:
    def ctrl_c(_share: float) -> None:
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(tmp_path, max_men=3, values_only=True, progress=ctrl_c)
    assert solve(tmp_path, max_men=3, values_only=True).probe(WIN_IN_ONE) == Verdict("win")


def test_missing_and_damaged_tables_raise(tables: Tables, tmp_path: Path) -> None:
    with pytest.raises(TableError, match="holds no tables"):
        Tables(tmp_path)
    damaged = shutil.copytree(tables.path, tmp_path / "damaged")
    for file in damaged.glob("moving-*"):
        file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(TableError, match="moving-3-3"):
        Tables(damaged).probe(WIN_IN_ONE.after("a7-a4"))


def test_other_rules_are_solved_into_tables_of_their_own(tmp_path: Path) -> None:
    rules = "nine flying=off"
    tables = solve(tmp_path, rules, max_men=3, values_only=True)
    assert tables.probe(Position(str(WIN_IN_ONE), rules)) == Verdict("win")
    assert tables.probe(WIN_IN_ONE) is None
    assert tables.verify(rules) == []


def test_the_usual_folder_is_that_of_the_program(
    tables: Tables, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("MORRIS_TABLES", str(tables.path))
    assert Tables().path == solve(max_men=3).path == tables.path
    monkeypatch.setenv("MORRIS_TABLES", "")
    with pytest.raises(TableError, match="no usual folder"):
        Tables()
    monkeypatch.delenv("MORRIS_TABLES")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    with pytest.raises(TableError, match=r"morris.*tables holds no tables"):
        Tables()

from pathlib import Path

import pytest
from morris_engine import Record, RecordError, RecordWarning, Rules, parse_records, read_records

GAME = '[White "Zoë"]\n\n{start} 1. d6! {usual} (1. a7 d7) 1... f4 *\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_its_games_with_their_notes(tmp_path: Path, encoding: str) -> None:
    path = tmp_path / "games.pgn"
    path.write_text(f"{GAME}\n{GAME}", encoding=encoding, newline="\r\n")
    first, second = read_records(path)
    assert first == second
    assert (first.tags(), first.moves, first.introduction) == (
        {"White": "Zoë"},
        ["d6", "f4"],
        ["start"],
    )
    ply = first.plies[0]
    assert (ply.move, ply.nags, ply.comments) == ("d6", [1], ["usual"])
    assert [[ply.move for ply in line] for line in ply.variations] == [["a7", "d7"]]


def test_the_reader_goes_on_after_a_bad_game() -> None:
    reader = parse_records(f'[Event "?"]\n\n1. d6 d6 *\n\n{GAME}')
    with pytest.raises(RecordError, match="d6 is occupied"):
        next(reader)
    assert [record.moves for record in reader] == [["d6", "f4"]]


def test_a_repair_is_a_warning() -> None:
    with pytest.warns(RecordWarning, match="out of sequence"):
        Record.parse("1. d6 f4 7. d2 b4 *")


def test_playing_on_keeps_the_notes() -> None:
    record = Record.parse(GAME)
    game = record.to_game()
    game.play("d2")
    game.resign("black")
    record.set_game(game)
    again = Record.parse(str(record))
    assert (again.result, again.plies[0].comments, again.to_game()) == ("1-0", ["usual"], game)


def test_rules_are_a_default_unless_forced() -> None:
    text = '[Variant "Lasker"]\n\n1. d6 *'
    assert Record.parse("1. d6 *", "twelve").rules == Rules("twelve")
    assert Record.parse(text, "twelve").rules == Rules("lasker")
    with pytest.warns(RecordWarning, match="set aside"):
        assert Record.parse(text, "twelve", force_rules=True).rules == Rules("twelve")


def test_errors_name_their_cause(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="absent"):
        read_records(tmp_path / "absent")
    with pytest.raises(RecordError, match="no game found"):
        Record.parse("")
    with pytest.raises(RecordError, match="more than one game"):
        Record.parse(f"{GAME}\n{GAME}")
    with pytest.raises(RecordError, match="no move with index 0"):
        Record().add_comment(0, "early")

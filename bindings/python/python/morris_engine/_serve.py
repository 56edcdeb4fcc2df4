"""A function as an engine that speaks the protocol's `uci` dialect."""

import contextlib
import sys
from collections.abc import Callable

from ._native import Game, Position, Rules

# Each house rule, with its option as `morris` declares it. `morris match` sets these by name.
HOUSE_RULES = {
    "men": "Men type spin default 0 min 0 max 12",
    "diagonals": "Diagonals type combo default variant var variant var on var off",
    "flying": "Flying type check default true",
    "mill_protection": "MillProtection type combo default standard"
    " var standard var always var never",
    "double_capture": "DoubleCapture type check default false",
    "repetition": "Repetition type check default true",
    "draw_limit": "DrawLimit type spin default 100 min 0 max 65535",
    "mill_return": "MillReturn type check default true",
    "endgame_draw_limit": "EndgameDrawLimit type spin default 0 min 0 max 65535",
}
VARIANT = "Variant type combo default nine var nine var twelve var morabaraba var lasker"
SETTINGS = {"variant": "variant"} | {rule.replace("_", ""): rule for rule in HOUSE_RULES}
# The values that leave a rule to the variant.
UNSET = [("men", "0"), ("diagonals", "variant")]


def serve(choose_move: Callable[[Game], str], *, name: str = "Python engine") -> None:
    """Runs an engine on stdin and stdout until it is told to quit, or its input ends.

    For each `go`, `choose_move` gets a copy of an unfinished game and returns a move. It is not
    told the limits, and cannot be stopped. What it prints goes to stderr.
    """
    session, replies = Session(choose_move, name), sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            command, *words = line.decode("utf-8-sig", errors="replace").split() or [""]
            if command == "quit":
                break
            for reply in session.answer(command, words):
                # A line break in a name or a move must not start another reply.
                print(*reply.split(), file=replies, flush=True)


class Session:
    def __init__(self, choose_move: Callable[[Game], str], name: str) -> None:
        self.choose_move = choose_move
        self.name = name
        self.settings: dict[str, str] = {}
        self.rules = Rules()
        # The words of the last `position`, which are read again under new rules.
        self.position = ["startpos"]

    def answer(self, command: str, words: list[str]) -> list[str]:
        if command == "uci":
            options = [f"option name {option}" for option in [VARIANT, *HOUSE_RULES.values()]]
            return [f"id name {self.name}", *options, "uciok"]
        if command == "isready":
            return ["readyok"]
        if command == "go":
            return self.go()
        if command == "setoption":
            return self.set_option(words)
        if command == "ucinewgame":
            self.position = ["startpos"]
        if command == "position":
            self.position = words
        return []

    def go(self) -> list[str]:
        try:
            game = read_game(self.position, self.rules)
        except ValueError as error:
            return [f"info string error: {error}", "bestmove none"]
        return [f"bestmove {'none' if game.outcome else self.choose_move(game)}"]

    def set_option(self, words: list[str]) -> list[str]:
        option, _, value = " ".join(words[1:]).lower().partition(" value ")
        setting = SETTINGS.get(option.replace(" ", "").replace("-", ""))
        if setting is None:
            return [f"info string error: unknown option {option}"]
        settings = dict(
            item for item in (self.settings | {setting: value}).items() if item not in UNSET
        )
        try:
            self.rules = Rules(**settings)
        except ValueError as error:
            return [f"info string error: {error}"]
        self.settings = settings
        return []


def read_game(words: list[str], rules: Rules) -> Game:
    """Reads `startpos` or `fen TEXT`, and then perhaps `moves ...`."""
    end = words.index("moves") if "moves" in words else len(words)
    match words[:end]:
        case ["startpos"]:
            game = Game(rules)
        case ["fen", *text]:
            game = Game(start=Position(" ".join(text), rules))
        case _:
            raise ValueError("a position is `startpos` or `fen TEXT`")
    for move in words[end + 1 :]:
        game.play(move, past_draw=True)
    return game

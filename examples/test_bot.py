"""Checks the example bot against Morris.

Usage: MORRIS_BIN=PATH python3 examples/test_bot.py
"""

import json
import os
import shlex
import subprocess
import sys
import unittest
from pathlib import Path

import bot

MORRIS = os.environ.get("MORRIS_BIN", "morris")


def morris(*arguments: str) -> str:
    environment = {**os.environ, "MORRIS_TABLES": ""}
    command = [MORRIS, *arguments]
    return subprocess.check_output(command, env=environment, text=True)


def perft(position: bot.Position, depth: int) -> int:
    if depth == 0:
        return 1
    return sum(perft(position.after(move), depth - 1) for move in position.moves())


class BotTest(unittest.TestCase):
    def test_it_counts_the_same_moves_as_morris(self) -> None:
        for fen in [
            "WW....../BBB...../.....W.. w 6 6 0 4",
            "W..B...W/.WB..B.W/..W..B.. b 0 0 0 25",
            "WW.W..../BB....B./........ w 0 0 0 30",
        ]:
            expected = int(morris("perft", "3", "--fen", fen))
            self.assertEqual(
                perft(bot.read_position(["fen", *fen.split()]), 3), expected
            )

    def test_it_plays_a_match_without_a_forfeit(self) -> None:
        own = shlex.join([sys.executable, str(Path(bot.__file__))])
        engines = ["--engine", own, "--engine", MORRIS, "--option", "Level=Easy"]
        summary = json.loads(
            morris("match", *engines, "--depth", "1", "--games", "4", "--json")
        )
        pairing = summary["pairings"][0]
        self.assertEqual((pairing["name"], pairing["games"]), ("Example bot", 4))
        by_the_rules = {"two-men", "blocked", "repetition", "no-capture"}
        self.assertLessEqual(set(pairing["endings"]), by_the_rules)


if __name__ == "__main__":
    unittest.main()

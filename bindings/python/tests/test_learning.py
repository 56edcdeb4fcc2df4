"""The environment, the training example, and a function as an engine."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from morris_engine import Game, IllegalMoveError, Rules
from morris_engine.env import MorrisEnv, env
from pettingzoo.test import api_test, seed_test

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"


# PettingZoo spares only its own games the warnings about a dict that holds the mask.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize("rules", ["nine", "lasker", "twelve double-capture=on"])
def test_the_environment_passes_the_tests_of_pettingzoo(rules):
    api_test(env(rules), num_cycles=1000)
    seed_test(lambda: env(rules))


def play(environment, moves):
    environment.reset()
    for move in moves.split():
        for action in Rules().actions_of(move):
            environment.step(action)


def test_the_winner_gets_1_and_the_loser_minus_1():
    environment = env("nine men=3")
    play(environment, "a7 b6 d7 d6 g7xb6")
    rewards = {}
    for agent in environment.agent_iter():
        observation, rewards[agent], terminated, truncated, _ = environment.last()
        assert (terminated, truncated, observation["action_mask"].any()) == (True, False, False)
        environment.step(None)
    assert rewards == {"player_0": 1, "player_1": -1}


def test_each_agent_sees_its_own_men_first_and_a_long_game_is_cut():
    environment = MorrisEnv(max_plies=2, render_mode="ansi")
    play(environment, "a7")
    white, black = map(environment.observe, environment.agents)
    assert (white["observation"][0, 0], black["observation"][1, 0]) == (1, 1)
    assert (white["action_mask"].sum(), black["action_mask"].sum()) == (0, 23)
    with pytest.raises(IllegalMoveError, match="occupied"):
        environment.step(24)
    environment.step(25)
    assert all(environment.truncations.values())
    assert environment.render() == environment.game.position.diagram()


def test_the_example_learns(tables):
    sound, by_luck = runpy.run_path(str(EXAMPLES / "train.py"))["main"](tables.path, 2000)
    assert sound > 2 * by_luck


def talk(commands: bytes):
    script = (
        "from morris_engine import serve\n"
        "serve(lambda game: print(game.rules) or min(game.legal_moves()), name='First\\nmove')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=commands, capture_output=True, check=True
    )
    return done.stdout.decode().splitlines(), done.stderr.decode().splitlines()


def test_a_function_is_served_under_the_rules_that_are_set():
    replies, printed = talk(
        b"\xef\xbb\xbfuci\r\n\nsetoption name Variant value twelve\n"
        b"setoption name Draw Limit value 0\nsetoption name Men value 0\nisready\n"
        b"position startpos moves a1\ngo movetime 10\n"
        b"position fen WWW...../BB....../........ b 0 0 0 30\ngo\nquit\ngo\n"
    )
    assert replies[0] == "id name First move"
    assert replies[-4:] == ["uciok", "readyok", "bestmove a4", "bestmove none"]
    assert printed == [str(Game("twelve draw-limit=none").rules)]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (b"position startpos moves d6 d6", "d6 is occupied"),
        (b"position \xff", "startpos"),
        (b"setoption name Men value 99", "99"),
        (b"setoption name Hash value 1", "unknown option"),
    ],
)
def test_a_bad_command_gets_an_error_and_the_engine_lives_on(command, cause):
    replies, _ = talk(command + b"\ngo\nucinewgame\ngo\n")
    assert replies[0].startswith("info string error")
    assert cause in replies[0]
    assert (len(replies), replies[-1]) == (3, "bestmove a1")

"""Times calls from Python beside OpenSpiel's nine_mens_morris, in microseconds of CPU time.

pip install open_spiel
python benchmark.py [TABLES]
"""

import argparse
import random
import time
import timeit
from collections.abc import Callable, Sequence
from typing import Any

import morris_engine as morris
import pyspiel

GAMES = 300
REPEATS = 5
SPIEL = pyspiel.load_game("nine_mens_morris")


def microseconds(work: Callable[[], object], calls: int, repeats: int = REPEATS) -> float:
    times = timeit.repeat(work, timer=time.process_time, repeat=repeats, number=1)
    return 1e6 * min(times) / calls


def each(call: Callable[[Any], object], items: Sequence[Any], repeats: int = REPEATS) -> float:
    def work() -> None:
        for item in items:
            call(item)

    return microseconds(work, len(items), repeats)


def our_playouts() -> list[morris.Game]:
    choice = random.Random(0).choice
    games = [morris.Game() for _ in range(GAMES)]
    for game in games:
        while moves := game.legal_moves():
            game.play(choice(moves))
    return games


def their_playouts() -> list[Any]:
    choice = random.Random(0).choice
    states = [SPIEL.new_initial_state() for _ in range(GAMES)]
    for state in states:
        while actions := state.legal_actions():
            state.apply_action(choice(actions))
    return states


def replay(new: Callable[[], Any], play: Callable[[Any, Any], object], lines: list[Any]) -> float:
    def work() -> None:
        for line in lines:
            game = new()
            for move in line:
                play(game, move)

    return microseconds(work, sum(map(len, lines)))


def stages(
    game: Any, copy: Callable[[Any], Any], play: Callable[[Any, Any], object], line: Any
) -> list[Any]:
    """The game as it stands before each move of the line."""
    copies = []
    for move in line:
        copies.append(copy(game))
        play(game, move)
    return copies


def row(name: str, ours: float, theirs: float | None = None) -> None:
    print(f"| {name} | {ours:.2f} | {'' if theirs is None else f'{theirs:.2f}'} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="?", help="a folder with the whole standard game")
    folder = parser.parse_args().tables

    game_type, state_type = morris.Game, pyspiel.State
    our_lines = [game.moves for game in our_playouts()]
    their_lines = [state.history() for state in their_playouts()]
    games = [
        g for line in our_lines for g in stages(game_type(), game_type.copy, game_type.play, line)
    ]
    states = [
        s
        for line in their_lines
        for s in stages(SPIEL.new_initial_state(), state_type.clone, state_type.apply_action, line)
    ]
    positions = [game.position for game in games]

    print("| Microseconds for | `morris_engine` | OpenSpiel |\n|---|---|---|")
    row(
        "One move of a random playout",
        microseconds(our_playouts, len(games)),
        microseconds(their_playouts, len(states)),
    )
    row(
        "A whole random playout",
        microseconds(our_playouts, GAMES),
        microseconds(their_playouts, GAMES),
    )
    row("The same in `random_games`", microseconds(lambda: morris.random_games(GAMES), GAMES))
    row(
        "Playing a move",
        replay(game_type, game_type.play, our_lines),
        replay(SPIEL.new_initial_state, state_type.apply_action, their_lines),
    )
    pairs: list[tuple[str, Callable[[morris.Game], object], Callable[[Any], object]]] = [
        ("The legal moves", lambda g: g.legal_moves(), lambda s: s.legal_actions()),
        ("Whether the game is over", lambda g: g.outcome, lambda s: s.is_terminal()),
        ("A copy of a game", lambda g: g.copy(), lambda s: s.clone()),
        ("The array", lambda g: g.position.to_array(), lambda s: s.observation_tensor()),
        ("The mask", lambda g: g.position.action_mask(), lambda s: s.legal_actions_mask()),
    ]
    for name, ours, theirs in pairs:
        row(name, each(ours, games), each(theirs, states))
    row(
        "An array in `to_arrays`", microseconds(lambda: morris.to_arrays(positions), len(positions))
    )

    if folder:
        # OpenSpiel has no tables. Its solvers return a dict by the text of a state, so the nearest
        # thing to a probe is a look-up in one that already holds every state that is asked for.
        values = dict.fromkeys(map(str, states), 0)
        tables = morris.Tables(folder, cache_megabytes=2048)
        row("A first probe", each(tables.probe, positions, repeats=1))
        row(
            "A probe from the cache",
            each(lambda p: tables.probe(p), positions),
            each(lambda s: values[str(s)], states),
        )
        row(
            "The same in `probe_many`",
            microseconds(lambda: tables.probe_many(positions), len(positions)),
        )


if __name__ == "__main__":
    main()

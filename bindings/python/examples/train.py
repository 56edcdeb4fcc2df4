"""Trains a small network on exact values from the tables, and grades it on unseen positions.

Usage: python train.py FOLDER [POSITIONS]

It first solves the ending of three men against three into FOLDER, unless that is there already.
The network has one hidden layer, and needs only NumPy.
"""

import itertools
import random
import sys
from collections.abc import Callable

import numpy as np
from morris_engine import Position, Rules, Tables, solve, to_arrays
from numpy.typing import NDArray

Floats = NDArray[np.float32]

HIDDEN = 128
BATCH = 128
STEPS_PER_POSITION = 2
LEARNING_RATE = 0.3
# Loss, draw and win.
RESULTS = 3


def sample_endings(count: int) -> list[Position]:
    """Different positions, of which no two are mirror images, so that none is in both sets."""
    chance, points = random.Random(1), Rules().points
    found: dict[Position, None] = {}
    while len(found) < count:
        men = chance.sample(points, 6)
        found[Position.from_men(men[:3], men[3:]).canonical()] = None
    return list(found)


def inputs(positions: list[Position]) -> Floats:
    """The planes of the mover's men and of the opponent's."""
    return to_arrays(positions)[:, :2].astype(np.float32)


def labels(tables: Tables, positions: list[Position]) -> NDArray[np.int8]:
    """0 for a loss, 1 for a draw and 2 for a win. The draw limit makes draws of -1 and 1."""
    values = tables.probe_many(positions).values
    return np.select([values == -2, values == 2], [0, 2], 1).astype(np.int8)


class Network:
    def __init__(self, features: int, chance: np.random.Generator) -> None:
        self.first = chance.normal(0, 0.3, (features, HIDDEN)).astype(np.float32)
        self.bias = np.zeros(HIDDEN, np.float32)
        self.second = chance.normal(0, 0.05, (HIDDEN, RESULTS)).astype(np.float32)

    def forward(self, planes: Floats) -> tuple[Floats, Floats]:
        """The hidden layer, and the chance of each result."""
        hidden = np.maximum(planes.reshape(len(planes), -1) @ self.first + self.bias, 0)
        logits = hidden @ self.second
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, weights / weights.sum(axis=1, keepdims=True)

    def learn(self, planes: Floats, results: NDArray[np.int8], rate: float) -> None:
        """One step of gradient descent on the cross-entropy."""
        hidden, error = self.forward(planes)
        error[np.arange(len(results)), results] -= 1
        error *= rate / len(results)
        hidden_error = error @ self.second.T * (hidden > 0)
        self.second -= hidden.T @ error
        self.first -= planes.reshape(len(planes), -1).T @ hidden_error
        self.bias -= hidden_error.sum(axis=0)

    def choose_move(self, position: Position) -> str:
        """A move that ends the game, or else the one that leaves the opponent the least."""
        moves = position.legal_moves()
        after = [position.after(move) for move in moves]
        _, chances = self.forward(inputs(after))
        goes_on = np.array([it.outcome is None for it in after])
        return moves[int(np.where(goes_on, chances[:, 2] - chances[:, 0], -2).argmin())]


def train(planes: Floats, results: NDArray[np.int8]) -> Network:
    chance = np.random.default_rng(1)
    network, steps = Network(planes[0].size, chance), STEPS_PER_POSITION * len(planes)
    # Each batch is seen in another of the board's mirror images.
    for step, columns in zip(range(steps), itertools.cycle(Rules().symmetries())):
        batch = chance.integers(len(planes), size=BATCH)
        rate = LEARNING_RATE * (1 - step / steps)
        network.learn(planes[batch][..., columns], results[batch], rate)
    return network


def share_of_sound_moves(
    tables: Tables, positions: list[Position], choose_move: Callable[[Position], str]
) -> float:
    """How often a move keeps the result, in the positions in which some move does not."""
    kept = []
    for position in positions:
        ranking = tables.rank_moves(position) or []
        results = {move: verdict.result for move, verdict in ranking}
        if len(set(results.values())) > 1:
            kept.append(results[choose_move(position)] == ranking[0][1].result)
    return sum(kept) / len(kept)


def main(folder: str, count: int = 20_000) -> tuple[float, float]:
    """Prints the grades, and returns the shares of sound moves: the network's, and chance's."""
    tables, positions = solve(folder, max_men=3), sample_endings(count)
    unseen, seen = positions[: count // 10], positions[count // 10 :]
    network = train(inputs(seen), labels(tables, seen))

    truth = labels(tables, unseen)
    right = (network.forward(inputs(unseen))[1].argmax(axis=1) == truth).mean()
    commonest = np.bincount(truth).max() / len(truth)
    print(f"Results:     {right:.1%} right, against {commonest:.1%} for the commonest")

    chance = random.Random(1)
    sound = share_of_sound_moves(tables, unseen, network.choose_move)
    by_luck = share_of_sound_moves(tables, unseen, lambda it: chance.choice(it.legal_moves()))
    print(f"Sound moves: {sound:.1%}, against {by_luck:.1%} for random ones")
    return sound, by_luck


if __name__ == "__main__":
    match sys.argv[1:]:
        case [folder]:
            main(folder)
        case [folder, count] if count.isdecimal() and 100 <= int(count) <= 100_000:
            main(folder, int(count))
        case _:
            sys.exit("usage: python train.py FOLDER [POSITIONS], with 100 to 100000 positions")

"""A small engine for Nine Men's Morris, to copy and improve. It needs only Python.

    morris match --engine "python3 bot.py" --engine morris --option Level=Easy --movetime 100

It looks two plies ahead and counts men, whatever limits it is given. Start with `evaluate`.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

DEPTH = 2
MAN = 100
WIN = 10_000

# The points as position text lists them: each square clockwise, from the outer one inwards.
SQUARES = [
    ["a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4"],
    ["b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4"],
    ["c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4"],
]
POINTS = [point for square in SQUARES for point in square]
MILLS = [[s[i], s[i + 1], s[(i + 2) % 8]] for s in SQUARES for i in (0, 2, 4, 6)]
MILLS += [[s[i] for s in SQUARES] for i in (1, 3, 5, 7)]
LINKS = {
    (mill[i], mill[j]) for mill in MILLS for i, j in ((0, 1), (1, 0), (1, 2), (2, 1))
}


def in_mill(point: str, men: frozenset[str]) -> bool:
    return any(point in mill and men.issuperset(mill) for mill in MILLS)


@dataclass(frozen=True)
class Position:
    """The men on the board and in hand, seen from the side to move."""

    ours: frozenset[str] = frozenset()
    theirs: frozenset[str] = frozenset()
    our_hand: int = 9
    their_hand: int = 9

    def moves(self) -> Iterator[str]:
        """Every legal move, written as d6, d6-d7 or d6-d7xa1."""
        if len(self.ours) + self.our_hand < 3:
            return
        empty = [point for point in POINTS if point not in self.ours | self.theirs]
        loose = [man for man in self.theirs if not in_mill(man, self.theirs)]
        for origin in [""] if self.our_hand else sorted(self.ours):
            for to in empty:
                if origin and len(self.ours) > 3 and (origin, to) not in LINKS:
                    continue
                move = f"{origin}-{to}" if origin else to
                if self.theirs and in_mill(to, self.ours - {origin} | {to}):
                    yield from (f"{move}x{man}" for man in sorted(loose or self.theirs))
                else:
                    yield move

    def after(self, move: str) -> "Position":
        path, _, taken = move.partition("x")
        origin, _, to = path.rpartition("-")
        hand = self.our_hand if origin else self.our_hand - 1
        return Position(
            self.theirs - {taken}, self.ours - {origin} | {to}, self.their_hand, hand
        )


def evaluate(position: Position) -> int:
    """How good the position is for the side to move."""
    ours = len(position.ours) + position.our_hand
    return MAN * (ours - len(position.theirs) - position.their_hand)


def search(position: Position, depth: int) -> tuple[int, str]:
    """The best score and its move, by negamax. A side with no move has lost."""
    if depth == 0:
        return (evaluate(position) if any(position.moves()) else -WIN), "none"
    scored = (
        (-search(position.after(move), depth - 1)[0], move) for move in position.moves()
    )
    return max(scored, default=(-WIN, "none"))


def read_position(words: list[str]) -> Position:
    """Reads `startpos` or `fen BOARD SIDE HAND HAND ...`, then perhaps `moves ...`."""
    position = Position()
    if words[0] == "fen":
        board = dict(zip(POINTS, words[1].replace("/", "")))
        white, black = (frozenset(p for p in POINTS if board[p] == man) for man in "WB")
        position = Position(white, black, int(words[3]), int(words[4]))
        if words[2] == "b":
            position = Position(black, white, int(words[4]), int(words[3]))
    for move in words[words.index("moves") + 1 :] if "moves" in words else []:
        position = position.after(move)
    return position


def main() -> None:
    position = Position()
    for line in sys.stdin:
        command, *words = line.split() or [""]
        if command == "uci":
            print("id name Example bot\nuciok")
        elif command == "isready":
            print("readyok")
        elif command == "position":
            position = read_position(words)
        elif command == "go":
            score, move = search(position, DEPTH)
            print(f"info depth {DEPTH} score cp {score}\nbestmove {move}")
        elif command == "quit":
            break
        # Without this the answer stays in Python's buffer, and the bot loses on time.
        sys.stdout.flush()


if __name__ == "__main__":
    main()

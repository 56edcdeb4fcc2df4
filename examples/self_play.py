"""Lets the engine play itself, and prints the moves and the outcome.

Usage: python3 self_play.py [PATH_TO_MORRIS]
"""

import subprocess
import sys


def ask(engine: subprocess.Popen[str], command: str, reply: str) -> list[str]:
    """Sends a command, and returns the words after `reply` in its answer."""
    assert engine.stdin and engine.stdout
    print(command, file=engine.stdin, flush=True)
    for line in engine.stdout:
        if line.startswith("info string error"):
            raise RuntimeError(line.strip())
        if line.startswith(reply):
            return line.split()[1:]
    raise RuntimeError("the engine has ended")


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else "morris"
    pipe = subprocess.PIPE
    # Leaving the block closes the engine's input, which ends it.
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as engine:
        ask(engine, "uci", "uciok")
        moves: list[str] = []
        while (outcome := ask(engine, "query outcome", "response")) == ["*"]:
            moves.append(ask(engine, "go depth 6", "bestmove")[0])
            position = " ".join(["position startpos moves", *moves])
            ask(engine, f"{position}\nisready", "readyok")
    print(*moves)
    print(*outcome)


if __name__ == "__main__":
    main()

"""Follows guides of the manual, each in an empty folder, as a reader would.

Usage: python3 run_guide.py MORRIS GUIDE...

MORRIS is the program to put on PATH. docs/maintainers/checks.md says which blocks are run.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|//) ([\w/]+\.\w+)\n")
# A command may go on after a backslash. Its output runs up to the next command.
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE)


class Reader:
    """Keeps the folder that the guide's last command ended in."""

    def __init__(self, scratch: Path, morris: Path) -> None:
        self.folder = scratch / "home"
        self.folder_file = scratch / "folder"
        for name, target in [("home/morris", REPOSITORY), ("bin/morris", morris)]:
            (scratch / name).parent.mkdir()
            (scratch / name).symlink_to(target)
        self.environment = os.environ | {
            "PATH": f"{scratch / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "MORRIS_TABLES": str(scratch / "tables"),
            "MORRIS_SAVES": str(scratch / "saves"),
        }

    def follow(self, guide: Path) -> None:
        for language, text in BLOCK.findall(guide.read_text(encoding="utf-8")):
            if name := FILE_NAME.match(text):
                (self.folder / name[1]).write_text(text, encoding="utf-8")
            elif language == "sh":
                self.run(text)
            elif language == "console":
                for command, shown in COMMAND.findall(text):
                    check_output(self.run(command), shown)

    def run(self, commands: str) -> str:
        print(f"$ {commands}", end="", flush=True)
        output = subprocess.check_output(
            ["bash", "-eu", "-c", f'{commands}pwd >"$0"', self.folder_file],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            text=True,
        )
        self.folder = Path(self.folder_file.read_text().rstrip("\n"))
        return output


def check_output(output: str, shown: str) -> None:
    pattern = ".*".join(re.escape(part) for part in shown.strip().split("..."))
    if not re.fullmatch(pattern, output.strip(), re.DOTALL):
        sys.exit(f"The guide shows:\n{shown}\nbut the command printed:\n{output}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for guide in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as scratch:
            Reader(Path(scratch), Path(sys.argv[1]).resolve()).follow(Path(guide))

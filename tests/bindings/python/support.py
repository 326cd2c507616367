import csv
import subprocess
from pathlib import Path

import merel

ROOT = Path(__file__).resolve().parents[3]
DATA = ROOT / "tests/data"
TABLES = DATA / "release-1.0/tables"

# Three stones each, and White closes a mill at once with a1-g7.
MILL_IN_ONE = "WW....W./.B.B..../B....... w 0 0 0"
# Five stones against four, which no built-in table holds.
FIVE_TO_FOUR = "W.W.W.W./B.B.B.B./.W...... w 0 0 0"
SLIDING = "W..B.W../.BWB.W.B/B.W.BW.. b 0 0 4"


def rows(name: str) -> list[dict[str, str]]:
    with open(DATA / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def program(*arguments: str, commands: str = "") -> str:
    """What the native program prints."""
    return subprocess.run(
        [str(ROOT / "build/merel"), *arguments], input=commands, text=True,
        capture_output=True, check=True, timeout=300).stdout


def played(
    turns: str, fen: str = "startpos", rules: merel.Rules = merel.Rules(),
) -> merel.Board:
    board = merel.Board(fen, rules)
    for turn in turns.split():
        board.push(turn)
    return board

"""The features of run.py, through the Python package."""

import io
import sys
import time
from collections.abc import Callable
from pathlib import Path

import merel

RULES = merel.Rules(no_mill_limit=0)
Work = tuple[Callable[[], object], int]


def replay(turns: list[str]) -> merel.Board:
    board = merel.Board(rules=RULES)
    for turn in turns:
        board.legal_moves
        board.push(turn)
        board.outcome()
    return board


def board_work(feature: str, turns: list[str]) -> Work | None:
    board = replay(turns)
    works: dict[str, Work] = {
        "ply": (lambda: replay(turns), len(turns)),
        "undo": (lambda: board.push(board.pop()), 1),
        "position": (board.fen, 1),
        "copy": (board.copy, 1),
        "pgn": (lambda: str(merel.pgn.Game.from_board(board)), 1),
    }
    return works.get(feature)


def engine_work(feature: str, text: str, size: int) -> Work:
    engine = merel.Engine(tables=None)
    fen = text.splitlines()[0]
    limit = merel.Limit(nodes=size)

    def search() -> None:
        engine.clear()
        engine.analyse(fen, limit)

    def start() -> None:
        for _ in range(size):
            merel.Engine(tables=None).play("startpos", merel.Limit(depth=1))

    return {
        "record": (lambda: merel.pgn.read_game(io.StringIO(text)), 1),
        "search": (search, 1),
        "hint": (lambda: engine.hint(merel.Board(fen), limit), 1),
        "review": (lambda: engine.review(text, merel.Limit(nodes=1e4)), size),
        "puzzle": (
            lambda: [engine.puzzle(seed=n + 1) for n in range(size)], size),
        "start": (start, size),
    }[feature]


def main() -> None:
    feature, file, size, folder = sys.argv[1:]
    text = Path(file).read_text()
    lines = text.splitlines()
    is_probe = feature in ("ending", "probe", "probe-moves")
    work: Work | None
    if is_probe:
        tables = merel.Tablebase(folder)
        probe = tables.probe_moves if "moves" in feature else tables.probe
        work = (lambda: [probe(fen) for fen in lines]), len(lines)
    elif feature in ("ply", "undo", "position", "state", "copy", "pgn"):
        work = board_work(feature, lines)
    else:
        work = engine_work(feature, text, int(size))
    rounds = 1
    while work:
        start = time.process_time()
        for _ in range(rounds):
            work[0]()
        spent = time.process_time() - start
        if spent > 0.1 or is_probe:
            return print(spent / rounds / work[1])
        rounds *= 2


if __name__ == "__main__":
    main()

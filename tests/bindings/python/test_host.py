"""The package in a program that has few descriptors, or that forks."""

import multiprocessing
import os
import random
import resource
from contextlib import ExitStack
from pathlib import Path

import pytest

from merel import Board, Engine, Limit, Tablebase
from support import FIVE_TO_FOUR, SLIDING, program


def open_files() -> int:
    return len(os.listdir("/proc/self/fd"))


def test_many_users_of_many_tables_keep_few_files_open(tmp_path: Path) -> None:
    program("solve", "--max-stones", "8", "--tables", str(tmp_path))
    chance = random.Random(1)
    fens = []
    for white, black in (3, 3), (3, 4), (4, 3), (4, 4), (5, 3), (3, 5):
        stones = ("W" * white + "B" * black).ljust(24, ".")
        points = "".join(chance.sample(stones, 24))
        fens.append(f"{points[:8]}/{points[8:16]}/{points[16:]} w 0 0 0")
    before = open_files()
    users = [Engine(tables=tmp_path, hash=1) for _ in range(30)]
    for engine in users:
        for fen in fens:
            assert engine.analyse(fen, Limit(depth=1))["exact"]
    assert 0 < open_files() - before <= 16


def test_a_table_is_tried_again_once_there_are_descriptors(
    tmp_path: Path
) -> None:
    (tmp_path / "fly-50-5v4.mtb").write_text("not a table")
    tables = Tablebase(tmp_path)
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, usual)
        with pytest.warns(RuntimeWarning, match="Too many open files"):
            resource.setrlimit(resource.RLIMIT_NOFILE, (0, usual[1]))
            assert tables.probe(FIVE_TO_FOUR) is None
            stack.close()
    with pytest.warns(RuntimeWarning, match="is foreign"):
        tables.probe(FIVE_TO_FOUR)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_searches_and_closes_an_engine_with_threads() -> None:
    engine = Engine(threads=2)
    engine.play(SLIDING, Limit(depth=3))

    def work() -> None:
        move = engine.play(SLIDING, Limit(depth=3)).move
        assert Board(SLIDING).is_legal(move)
        engine.close()

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0

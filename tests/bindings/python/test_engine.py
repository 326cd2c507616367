import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pytest

import merel
from merel import Board, Engine, InfoDict, Limit, Move, Rules
from support import DATA, MILL_IN_ONE, SLIDING, played, program


def test_it_searches_the_same_nodes_as_the_program() -> None:
    engine = Engine(tables=None)
    total = 0
    for line in program("bench").splitlines()[:-1]:
        fen, best, nodes = line.rsplit(maxsplit=2)
        engine.clear()
        result = engine.play(Board(fen), Limit(depth=16))
        assert (str(result.move), result.info["nodes"]) == (best, int(nodes))
        total += result.info["nodes"]
    assert total == int((DATA / "bench-signature.txt").read_text())


@pytest.mark.parametrize("variant", ["nine", "lasker", "twelve"])
@pytest.mark.parametrize("level, skill", [
    ("easy", 20), ("medium", 20), ("hard", 20), ("max", 20),
    ("max", 0), ("max", 16), ("hard", 3)])
def test_a_level_skill_and_seed_play_as_in_the_program(
    level: merel.Level, skill: int, variant: str
) -> None:
    engine = Engine(level, seed=7, skill=skill)
    assert (engine.level, engine.skill) == (level, skill)
    board = Board(rules=Rules(variant=variant))
    commands = (
        f"setoption UCI_Variant {variant}\nsetoption level {level}\n"
        f"setoption name Skill Level value {skill}\nsetoption seed 7\n")
    for _ in range(12):
        turns = " ".join(map(str, board.move_stack))
        commands += f"position startpos moves {turns}\ngo nodes 2000\n"
        board.push(engine.play(board, Limit(nodes=2e3)).move)
    replies = map(str.split, program(commands=commands).splitlines())
    best = [Move(words[1]) for words in replies if words[0] == "bestmove"]
    assert best == board.move_stack


def test_multipv_and_the_callback() -> None:
    seen: list[InfoDict] = []
    lines = Engine().analyse(
        Board(SLIDING), Limit(depth=5), multipv=3, callback=seen.append)
    assert [line["multipv"] for line in lines] == [1, 2, 3]
    assert len({line["pv"][0] for line in lines}) == 3
    scores = [line["score"].black() for line in lines]
    assert scores == sorted(scores, reverse=True)
    assert scores[0] == lines[0]["score"].relative
    assert scores[0] == -lines[0]["score"].white()
    assert sum(lines[0]["wdl"]) == 1000
    assert {info["depth"] for info in seen} == {1, 2, 3, 4, 5}
    assert seen[-3:] == lines


def test_text_does_for_a_position_and_a_turn() -> None:
    info = Engine().analyse(MILL_IN_ONE, Limit(depth=2), root_moves="a1-a4")
    assert info["pv"].index("a1-a4") == 0


def test_a_mate() -> None:
    score = Engine().analyse(Board(MILL_IN_ONE), Limit(mate=2))["score"]
    assert score.is_mate() and score.white().mate() == 1
    assert score.white().score() is None and str(score.black()) == "#-1"
    assert score.black().score(mate_score=1000) == -999


@pytest.mark.parametrize("limit", [
    Limit(time=0), Limit(time=0.01),
    Limit(white_clock=-1), Limit(white_clock=0.2, remaining_moves=9)])
def test_times_end_a_search_among_the_root_moves(limit: Limit) -> None:
    result = Engine().play(Board(), limit, root_moves=["a1", Move("g7")])
    assert str(result.move) in ("a1", "g7")


def test_another_thread_runs_during_a_search_and_stops_it() -> None:
    engine = Engine(threads=2)
    started = threading.Event()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(
            engine.play, Board(), Limit(), callback=lambda _: started.set())
        started.wait()
        with pytest.raises(RuntimeError, match="is searching"):
            engine.clear()
        engine.stop()
        assert Board().is_legal(search.result().move)
    assert engine.analyse(Board(), Limit(depth=6))["depth"] >= 6


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_an_endless_search(threads: int) -> None:
    # There is no callback, so the timer needs the GIL to be free, and only
    # the search itself can notice the signal.
    engine = Engine(threads=threads)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        engine.analyse(Board(), Limit())
    signal.signal(signal.SIGINT, before)
    assert engine.analyse(Board(), Limit(depth=6))["depth"] >= 6


def test_what_the_callback_raises_ends_the_search() -> None:
    def give_up(info: InfoDict) -> None:
        raise LookupError(info["depth"])

    with pytest.raises(LookupError, match="^1$"):
        Engine().analyse(Board(), Limit(), callback=give_up)


@pytest.mark.parametrize("callback", ["None", "lambda _: time.sleep(0)"])
def test_python_exits_while_a_daemon_thread_searches(callback: str) -> None:
    script = f"""if True:
        import merel, threading, time
        def think():
            engine = merel.Engine()
            while True:
                engine.play(
                    merel.Board(), merel.Limit(depth=2), callback={callback})
        threading.Thread(target=think, daemon=True).start()
        time.sleep(0.1)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_closing_during_a_search() -> None:
    with Engine() as engine:
        result = engine.play(
            Board(), Limit(), callback=lambda _: engine.quit())
    assert Board().is_legal(result.move)
    with pytest.raises(ValueError, match="closed"):
        engine.play(Board())


@pytest.mark.parametrize("message, call", [
    ("easy, medium", lambda: setattr(Engine(), "level", "expert")),
    ("hash must be", lambda: Engine(hash=0)),
    ("threads must be", lambda: Engine(threads=10**20)),
    ("seed must be", lambda: Engine(seed=-1)),
    ("skill must be", lambda: Engine(skill=21)),
    ("skill must be", lambda: setattr(Engine(), "skill", -1)),
    ("time must be", lambda: Limit(time=-1)),
    ("time must be", lambda: Limit(time=float("nan"))),
    ("depth must be", lambda: Engine().play(Board(), Limit(depth=0))),
    ("no clock for White",
     lambda: Engine().play(Board(), Limit(black_clock=1))),
    ("multipv must be", lambda: Engine().analyse(Board(), multipv=0)),
    ("d6 is occupied", lambda: Engine().play(played("d6"), root_moves=["d6"])),
    ("no turn", lambda: Engine().play(Board(), root_moves=[])),
    ("is over: 1-0", lambda: Engine().play(played("a1-g7xd6", MILL_IN_ONE))),
])
def test_bad_input(message: str, call: Callable[[], object]) -> None:
    with pytest.raises(ValueError, match=message):
        call()

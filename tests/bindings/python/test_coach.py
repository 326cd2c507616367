import io
import json
import threading

import pytest

from merel import Board, Engine, Limit, pgn
from support import MILL_IN_ONE, played, program

# Black's second turn loses, and the rest must be judged to tell.
GAME = """[White "Anna"]
[Black "Bj\u00f6rn"]

1. d6 a1 2. b4 {a note} g1 3. d1 c3 4. b2 e3 5. b6xc3 c4 6. f6xe3 c5 1-0
"""


def without_file(lines: str) -> list[dict[str, object]]:
    rows = lines.removesuffix("reviewok\n").splitlines()
    return [{**json.loads(row), "file": None} for row in rows]


def test_a_review_is_the_programs_and_the_protocols() -> None:
    wanted = without_file(program(
        "analyse", "--depth", "4", "--format", "jsonl", commands=GAME))
    assert sum(row["lost_here"] is True for row in wanted) == 1
    assert wanted == without_file(program(
        commands=f"position record {json.dumps(GAME)}\nreview depth 4\n"))
    streamed: list[object] = []
    limit = Limit(depth=4)
    assert Engine().review(GAME, limit, callback=streamed.append) == wanted
    assert streamed == wanted
    game = pgn.read_game(io.StringIO(GAME))
    assert game and Engine().review(game, limit) == wanted
    rows = Engine().review(game.final, limit, multipv=2)
    assert [len(row["lines"]) for row in rows] == [2] * len(wanted)


def test_a_review_ends_at_stop_or_at_what_the_callback_raises() -> None:
    engine = Engine()
    limit = Limit(depth=2)
    rows = engine.review(GAME, limit, callback=lambda row: engine.stop())
    assert [row["played"] for row in rows] == ["d6"]
    with pytest.raises(ZeroDivisionError):
        engine.review(GAME, limit, callback=lambda row: 1 / 0)
    # The timer runs only if the GIL is free.
    threading.Timer(0.5, engine.stop).start()
    level = played("d6 f4 b4 d2 a1 g7 c3 e5 a7 g1 c5 e3")
    assert engine.review(level, Limit()) == []


def test_hints_and_puzzles_are_the_protocols() -> None:
    hint, puzzle = map(json.loads, program(commands=(
        f"position fen {MILL_IN_ONE}\nhint\n"
        "puzzle difficulty medium seed 7\n")).splitlines())
    assert Engine().hint(Board(MILL_IN_ONE)) == hint
    assert Engine().puzzle(difficulty="medium", seed=7) == puzzle
    assert puzzle["position"] in program(
        "puzzles", "--count", "1", "--difficulty", "medium", "--seed", "7")


def test_bad_input() -> None:
    engine = Engine()
    with pytest.raises(ValueError, match="one game"):
        engine.review(GAME + GAME)
    with pytest.raises(ValueError, match="the game is over"):
        engine.hint(played("a1-g7xd6", MILL_IN_ONE))
    with pytest.raises(ValueError, match="seed must be"):
        engine.puzzle(seed=-1)
    with pytest.raises(TypeError, match="limit must be"):
        engine.review(GAME, 1)  # type: ignore[arg-type]

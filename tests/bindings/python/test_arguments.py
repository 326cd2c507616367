import io
from collections.abc import Callable
from typing import Any

import pytest

from merel import Board, Engine, Limit, Tablebase, pgn, svg
from support import TABLES


@pytest.mark.parametrize("message, call", [
    ("fen must be", Board),
    ("rules must be", lambda bad: Board(rules=bad or "nine")),
    ("a turn must be", lambda bad: Board().push(bad)),
    ("a turn must be", lambda bad: Board().push_uci(bad)),
    ("stack must be", lambda bad: Board().copy(stack=bad)),
    ("a position must be", svg.board),
    ("turns must be", lambda bad: svg.board(Board(), moves=bad)),
    ("size must be", lambda bad: svg.board(Board(), size=bad)),
    ("level must be", Engine),
    ("a position must be", lambda bad: Engine().play(bad)),
    ("limit must be", lambda bad: Engine().play(Board(), bad)),
    ("a turn must be", lambda bad: Engine().play(Board(), root_moves=[bad])),
    ("rules must be", lambda bad: Tablebase(TABLES, bad)),
    ("a position must be", lambda bad: Tablebase(TABLES).probe_moves(bad)),
    ("list of positions", lambda bad: Tablebase(TABLES).probe_many(bad)),
    ("a path or an open file", pgn.read_game),
    ("rules must be", lambda bad: pgn.read_game(io.StringIO(), bad or 9)),
    ("board must be", pgn.Game.from_board),
])
@pytest.mark.parametrize("bad", [None, 0.1])
def test_a_wrong_type_is_named(
    message: str, call: Callable[[Any], object], bad: object
) -> None:
    with pytest.raises(TypeError, match=message + r".*, not \w+$"):
        call(bad)


@pytest.mark.parametrize("call, name, bad", [
    (Limit, "time", "1"), (Limit, "depth", "deep"),
    (Engine, "hash", None), (Engine, "threads", "2"), (Engine, "seed", None),
    (Engine, "skill", "3")])
def test_what_is_no_number_is_named(
    call: Callable[..., object], name: str, bad: object
) -> None:
    with pytest.raises(TypeError, match=f"{name} must be a number"):
        call(**{name: bad})

"""Turns what callers pass into what the extension takes."""

from collections.abc import Iterable
from typing import TypeVar

from . import _core
from ._core import Move, Rules

_T = TypeVar("_T")


class Fen(str):
    """A position string that remembers its board's rules.

    The text alone does not name its game.
    """

    rules: Rules


def expect(value: object, kind: type, demand: str) -> None:
    """Raises a TypeError in the caller's terms, not the extension's."""
    if not isinstance(value, kind):
        raise TypeError(f"{demand}, not {type(value).__name__}")


def as_move(move: Move | str) -> Move:
    if isinstance(move, str):
        return Move(move)
    expect(move, Move, "a turn must be a Move or its text")
    return move


def as_moves(moves: Iterable[Move | str] | Move) -> list[Move]:
    """A turn by itself is a list of one."""
    if isinstance(moves, (Move, str)):
        return [as_move(moves)]
    expect(moves, Iterable, "turns must be a list of Moves or their texts")
    return [as_move(move) for move in moves]


def as_rules(rules: Rules) -> Rules:
    expect(rules, Rules, "rules must be a merel.Rules")
    return rules


def rules_for(position: str, given: Rules | None) -> Rules:
    """The rules that are given, or else those that the string remembers."""
    if given is not None:
        return as_rules(given)
    return position.rules if isinstance(position, Fen) else Rules()


def as_game(
    position: _core.Game | str, rules: Rules | None = None
) -> _core.Game:
    """`rules` are for a string; a board has its own."""
    if isinstance(position, str):
        return _core.Game(position, rules_for(position, rules))
    expect(
        position, _core.Game,
        "a position must be a Board or a position string")
    return position


def several(positions: Iterable[_T]) -> Iterable[_T]:
    if isinstance(positions, str):
        raise TypeError("this takes a list of positions, not one string")
    expect(positions, Iterable, "this takes a list of positions")
    return positions


def check_game(position: _core.Game | str, rules: Rules) -> None:
    """Refuses a string that remembers another game."""
    if isinstance(position, Fen) and position.rules.variant != rules.variant:
        raise ValueError(
            f"the position is from a game of {position.rules.variant}, "
            f"but the tables are for {rules.variant}")

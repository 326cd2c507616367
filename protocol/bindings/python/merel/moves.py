"""Lists of turns."""

from collections.abc import Container
from typing import SupportsIndex

from ._arguments import as_move
from ._core import Move


class _TakesText(Container[Move | str]):
    """Tells a type checker that `"d6" in moves` can be true."""


class MoveList(_TakesText, list[Move]):
    """A list of turns, in which a turn is also found by its text."""

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str):
            try:
                move = Move(move)
            except ValueError:
                return False
        return list.__contains__(self, move)

    def count(self, move: Move | str | None = None, /) -> int:
        """How many turns there are, or how often one of them occurs."""
        if move is None:
            return len(self)
        return super().count(as_move(move)) if move in self else 0

    def index(self, move: Move | str, /, *bounds: SupportsIndex) -> int:
        return super().index(as_move(move), *bounds)

    def remove(self, move: Move | str, /) -> None:
        super().remove(as_move(move))

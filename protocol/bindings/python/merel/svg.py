"""Pictures of boards. A notebook shows a Board this way by itself."""

from collections.abc import Iterable
from numbers import Integral

from . import _core
from ._arguments import as_game, as_moves, expect
from ._core import Move


class Svg(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def board(
    board: _core.Game | str, *, moves: Iterable[Move | str] | Move = (),
    size: int = 360,
) -> Svg:
    """The position, with the last turn in blue and `moves` in green."""
    game = as_game(board)
    expect(size, Integral, "size must be a whole number of pixels")
    if size < 1:
        raise ValueError(f"size must be 1 or more, not {size}")
    return Svg(game._svg(as_moves(moves), size))

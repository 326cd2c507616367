"""Pictures of boards. A notebook shows a Board this way by itself."""

from collections.abc import Iterable, Iterator
from numbers import Integral

from . import _core
from ._arguments import as_game, as_moves, expect
from ._core import Move, Rules

_STEP = 60
_SIDE = 8 * _STEP
_HAND_WIDTH = 64  # any wider, and a hand would touch stones on c4 and e4
_INK = "#6b4a22"
_LAST = "#2563eb"
_TAKEN = "#c62828"
_ARROW = "#15803d"
# By colour: White is True.
_STONE = {
    True: 'fill="#fbf8f0" stroke="#8d8168"',
    False: 'fill="#23262d" stroke="#0c0d10"',
}


class Svg(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def _spot(point: str) -> tuple[int, int]:
    column = ord(point[0]) - ord("a") + 1
    return column * _STEP, _SIDE - int(point[1]) * _STEP


def _circle(spot: tuple[int, int], radius: int, style: str) -> str:
    return f'<circle cx="{spot[0]}" cy="{spot[1]}" r="{radius}" {style}/>'


def _line(points: Iterable[str], colour: str, width: int) -> str:
    path = " ".join("%d,%d" % _spot(point) for point in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" '
        f'stroke-width="{width}" stroke-linecap="round"/>')


def _grid(rules: Rules) -> Iterator[str]:
    yield f'<rect width="{_SIDE}" height="{_SIDE}" rx="14" fill="#e4c794"/>'
    for line in _core.lines(rules):
        yield _line(line, _INK, 3)
    for point in _core.POINTS:
        yield _circle(_spot(point), 6, f'fill="{_INK}"')
    for column, row in zip("abcdefg", "1234567"):
        x, y = _spot(column + row)
        yield f'<text x="{x}" y="{_SIDE - 12}">{column}</text>'
        yield f'<text x="18" y="{y + 5}">{row}</text>'


def _stones(game: _core.Game) -> Iterator[str]:
    for color, style in _STONE.items():
        for mill in game.mills(color):
            yield _line(mill, "#f59e0b", 12)
        for point in game.stones(color):
            yield _circle(_spot(point), 20, f'class="stone" {style}')
        # Stones in hand wait in the middle, where no line runs.
        hand = game.hand(color)
        gap = min(8, _HAND_WIDTH // max(hand - 1, 1))
        for stone in range(hand):
            x = _SIDE // 2 + gap * (2 * stone + 1 - hand) // 2
            y = _SIDE // 2 + (-13 if color else 13)
            yield _circle((x, y), 9, f'class="hand" {style}')


def _marks(move: Move, colour: str) -> Iterator[str]:
    ring = 'fill="none" stroke-width="4" stroke='
    yield _circle(_spot(move.to_point), 25, f'{ring}"{colour}"')
    if move.from_point:
        line = _line([move.from_point, move.to_point], colour, 8)
        yield f'<g opacity=".55">{line}</g>'
    if move.capture:
        dashed = f'{ring}"{_TAKEN}" stroke-dasharray="7 5"'
        yield _circle(_spot(move.capture), 25, dashed)


def board(
    board: _core.Game | str, *, moves: Iterable[Move | str] | Move = (),
    size: int = 360,
) -> Svg:
    """The position, with the last turn in blue and `moves` in green."""
    board = as_game(board)
    expect(size, Integral, "size must be a whole number of pixels")
    if size < 1:
        raise ValueError(f"size must be 1 or more, not {size}")
    parts = [*_grid(board.rules), *_stones(board)]
    for move in board.move_stack[-1:]:
        parts += _marks(move, _LAST)
    for move in as_moves(moves):
        parts += _marks(move, _ARROW)
    return Svg(
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'viewBox="0 0 {_SIDE} {_SIDE}" width="{size:d}" height="{size:d}" '
        f'fill="{_INK}" font-family="sans-serif" font-size="16" '
        f'text-anchor="middle"><title>{board.fen()}</title>'
        f'{"".join(parts)}</svg>')

"""Positions and their exact labels as numpy arrays, in bulk.

This module alone needs numpy. An array of positions may have any shape, and
each answer has the same. No array names its game: the rules do.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arguments import as_rules, check_game, expect, several
from ._core import POINTS, Rules
from .board import Board
from .tablebase import Tablebase

Records: TypeAlias = NDArray[np.void]

POSITION = np.dtype([
    ("stones", np.int8, (len(POINTS),)),  # 1 White, -1 Black, 0 empty
    ("hands", np.int8, (2,)),  # White's, Black's
    ("bans", np.int8, (2, 2)),  # of each side, from and to; 0, 0 for none
    ("turn", np.bool_),  # True for White
    ("clock", np.int32),  # the plies since a mill
], align=True)

LABEL = np.dtype([
    ("exact", np.bool_),  # else the tables do not know, and wdl is 0
    ("wdl", np.int8),  # for the player to move
    ("plies", np.int16),  # as TableValue has them, or -1
])

# Symmetry s takes the point p to SYMMETRIES[s, p].
SYMMETRIES: NDArray[np.intp] = np.array([
    [_core.point_image(point, symmetry) for point in range(len(POINTS))]
    for symmetry in range(16)])
SYMMETRIES.flags.writeable = False


def _bytes(positions: Records) -> NDArray[np.uint8]:
    array = np.asarray(positions)
    if array.dtype.names != POSITION.names:
        raise TypeError(
            "positions must be an array of merel.arrays.POSITION, as encode() "
            f"gives, not of {array.dtype}")
    # numpy drops the padding when it joins arrays.
    return array.astype(POSITION, casting="safe").ravel().view(np.uint8)


def _shaped(
    made: bytearray, dtype: DTypeLike, like: Records, *inner: int
) -> NDArray[Any]:
    return np.frombuffer(made, dtype).reshape(np.shape(like) + inner)


def encode(
    positions: Iterable[Board | str], rules: Rules = Rules()
) -> Records:
    """Boards with these rules, without their past, or position strings."""
    check = partial(check_game, rules=as_rules(rules))
    rows = _core.encode_rows(several(positions), rules, check)
    return np.frombuffer(rows, POSITION)


def fens(positions: Records, rules: Rules = Rules()) -> list[str]:
    """The position strings, in one flat list."""
    return _core.row_fens(_bytes(positions), as_rules(rules))


def sample(
    tablebase: Tablebase, count: int, *, seed: int = 0,
    tables: Iterable[str] | str = (),
) -> Records:
    """The positions of `merel probe --sample` with that seed.

    They are from `tables`, such as "5v4", or else from all that it has.
    """
    expect(tablebase, Tablebase, "the first argument must be a Tablebase")
    names = [tables] if isinstance(tables, str) else list(tables)
    rows = _core.sample_rows(tablebase._open(), count, seed, names)
    return np.frombuffer(rows, POSITION)


def labels(
    tablebase: Tablebase, positions: Records, *, plies: bool = True
) -> Records:
    """A LABEL for each position. Without `plies` it is quicker."""
    expect(tablebase, Tablebase, "the first argument must be a Tablebase")
    made = _core.label_rows(tablebase._open(), _bytes(positions), bool(plies))
    return _shaped(made, LABEL, positions)


def symmetries(positions: Records, rules: Rules = Rules()) -> Records:
    """The 16 images of each, along a new last axis. The first is itself."""
    made = _core.row_images(_bytes(positions), as_rules(rules))
    return _shaped(made, POSITION, positions, len(SYMMETRIES))


def canonical_keys(
    positions: Records, rules: Rules = Rules()
) -> NDArray[np.uint64]:
    """Equal for images, also with the colours swapped, and for no others.

    The clock and the bans do not count.
    """
    made = _core.row_keys(_bytes(positions), as_rules(rules))
    return _shaped(made, np.uint64, positions)


def scores(positions: Records, rules: Rules = Rules()) -> NDArray[np.int16]:
    """The network's, without search, for the player to move.

    A stone is 100. It does not see that a game is over.
    """
    made = _core.row_scores(_bytes(positions), as_rules(rules))
    return _shaped(made, np.int16, positions)

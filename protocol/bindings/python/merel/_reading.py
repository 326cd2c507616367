"""Keeps the place in each open file of games.

The extension reads ahead, and a pipe cannot be wound back. So a file's reader
lives from call to call, until the file ends or is freed.
"""

from __future__ import annotations

import warnings
import weakref
from collections.abc import Callable
from typing import Protocol

from . import _core
from ._core import Rules

_CHUNK_SIZE = 1 << 16


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


# By id(), since not every file can be hashed.
_readings: dict[int, Reading] = {}


def _place(file: Readable) -> object:
    """None for a file that cannot tell, such as a pipe."""
    try:
        return getattr(file, "tell")()
    except (AttributeError, OSError):
        return None


class _Chunks:
    """A file's bytes, and where the last read left it."""

    def __init__(self, file: Readable) -> None:
        key = id(file)
        self._file: Callable[[], Readable | None]
        try:
            self._file = weakref.ref(file, lambda _: _readings.pop(key, None))
        except TypeError:  # it has __slots__
            self._file = lambda: file
        self.place = _place(file)

    def __call__(self) -> bytes:
        file = self._file()
        assert file is not None
        chunk = file.read(_CHUNK_SIZE)
        self.place = _place(file)
        return chunk.encode() if isinstance(chunk, str) else chunk


class Reading(_core.Reader):
    def __init__(
        self, file: Readable, rules: Rules | None, input_format: str | None
    ) -> None:
        self.chunks = _Chunks(file)
        super().__init__(self.chunks, rules, input_format)
        self.rules = rules or Rules()
        self._key = id(file)
        self._failed = False

    def next(self) -> _core._Parts | str | None:
        # Part of a game went with the failure.
        if self._failed:
            raise ValueError(
                "an earlier read of this file failed; open it again")
        self._failed = True
        entry = super().next()
        self._failed = False
        if entry is None:
            _readings.pop(self._key, None)
        return entry


def reading_of(
    file: Readable, rules: Rules | None, input_format: str | None
) -> Reading:
    """The file's reader so far, or a new one if the file was moved."""
    reading = _readings.get(id(file))
    if reading is None:
        if not hasattr(file, "read"):
            raise TypeError(
                "source must be a path or an open file, "
                f"not {type(file).__name__}")
    elif (place := _place(file)) == reading.chunks.place:
        if (rules or Rules()) != reading.rules:
            raise ValueError(
                "a file must be read with the same rules throughout: "
                f"{reading.rules!r}")
        return reading
    elif place != 0:
        warnings.warn(
            "the file was moved between games, so what was read ahead is "
            "passed over", stacklevel=3)
    reading = _readings[id(file)] = Reading(file, rules, input_format)
    return reading

"""Exact values from the solved tables, and those that are built in."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from . import _core
from ._arguments import as_game, as_rules, check_game, several
from ._core import Move, Rules
from .board import Board


class _Pair(NamedTuple):
    wdl: int  # 1 for a win, 0 for a draw, -1 for a loss
    # To the next mill or the end; 0 for a draw. The book tells none, and
    # pocket tables no more than three while stones are in hand.
    plies: int | None


class TableValue(_Pair):
    """The result of best play. It compares and unpacks as (wdl, plies)."""

    _distances: tuple[int | None, int | None] = None, None

    @property
    def exact(self) -> bool:
        """Always: a probe gives None where it has no proof."""
        return True

    @property
    def plies_to_mill(self) -> int | None:
        """By the quickest way. None in a draw, or if it is not known."""
        return self._distances[0]

    @property
    def plies_to_end(self) -> int | None:
        """Likewise. The no-mill limit or a repetition may make it longer."""
        return self._distances[1]

    @property
    def result(self) -> str:
        """win, draw or loss."""
        return ("loss", "draw", "win")[self.wdl + 1]


def table_folder(folder: str | PathLike[str]) -> Path:
    """The full path of a folder of tables, or of a pocket file.

    Raises FileNotFoundError if there are none, and ValueError for a file that
    is not sound.
    """
    path = Path(folder).expanduser().absolute()
    if not _core.has_tables(path):
        raise FileNotFoundError(
            f"there are no tables in {path}; merel solve writes them")
    return path


def _value(
    wdl: int, plies: int | None, to_mill: int | None, to_end: int | None
) -> TableValue:
    value = TableValue(wdl, plies)
    value._distances = to_mill, to_end
    return value


def _wdl(wdl: int, *plies: int | None) -> int:
    return wdl


class Tablebase:
    """The tables of a folder or a pocket file, and those that are built in.

    A position is a Board with the given rules, or a position string of their
    game. Its value is for the player to move, with the clock and repetitions
    counted, and None if a table is lacking, or for a draw by tables for a
    shorter limit. Threads may share it.
    """

    def __init__(
        self, folder: str | PathLike[str] | None = None,
        rules: Rules = Rules(),
    ) -> None:
        """With no folder, it is the one that the program finds, if any."""
        if folder is None and _core.has_tables(_core.find_table_folder()):
            folder = _core.find_table_folder()
        self.folder = None if folder is None else table_folder(folder)
        self._rules = as_rules(rules)
        self._check = partial(check_game, rules=rules)
        self._tables: _core.Tables | None = _core.Tables(self.folder, rules)

    def probe(self, position: Board | str) -> TableValue | None:
        return self._open().probe_list(
            [position], self._check, True, _value)[0]

    def probe_wdl(self, position: Board | str) -> int | None:
        """1, 0 or -1. Quicker than probe()."""
        return self._open().probe_list([position], self._check, False, _wdl)[0]

    def probe_many(
        self, positions: Iterable[Board | str]
    ) -> list[TableValue | None]:
        """probe() for each position, without the GIL."""
        return self._open().probe_list(
            several(positions), self._check, True, _value)

    def probe_wdl_many(
        self, positions: Iterable[Board | str]
    ) -> list[int | None]:
        """probe_wdl() for each position, at nearly the speed of C++."""
        return self._open().probe_list(
            several(positions), self._check, False, _wdl)

    def probe_moves(
        self, board: Board | str
    ) -> list[tuple[Move, TableValue | None]]:
        """Each turn and its value for the player who makes it, best first."""
        self._check(board)
        game = as_game(board, self._rules)
        return self._open().probe_turns(game, _value)

    def close(self) -> None:
        """Lets go of the files, once running probes have ended."""
        self._tables = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the same files."""
        self._open()
        return type(self), (self.folder, self._rules)

    def __enter__(self) -> Tablebase:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> _core.Tables:
        if self._tables is None:
            raise ValueError("the tablebase is closed")
        return self._tables

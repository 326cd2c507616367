"""Exact values from the tables that `merel solve` writes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from . import _core
from ._arguments import as_game, as_rules, check_judged, expect
from ._core import Move, Rules
from .board import Board


class TableValue(NamedTuple):
    """The result of best play."""

    wdl: int  # 1 for a win, 0 for a draw, -1 for a loss
    plies: int  # to the next mill or the end; 0 for a draw

    @property
    def result(self) -> str:
        """win, draw or loss."""
        return ("loss", "draw", "win")[self.wdl + 1]


def table_folder(folder: str | PathLike[str]) -> Path:
    """The folder's full path. Raises FileNotFoundError if it has no table."""
    path = Path(folder).expanduser().absolute()
    if not _core.has_tables(path):
        raise FileNotFoundError(
            f"there are no tables in {path}; merel solve writes them")
    return path


def _several(positions: Iterable[Board | str]) -> Iterable[Board | str]:
    if isinstance(positions, str):
        raise TypeError("this takes a list of positions, not one string")
    expect(positions, Iterable, "this takes a list of positions")
    return positions


def _wdl(wdl: int, plies: int) -> int:
    return wdl


class Tablebase:
    """A folder's tables for one set of rules. Threads may share it.

    A position is a Board with those rules, or a position string of their
    game. Its value is for the player to move, with the clock counted, and
    None if a table is lacking, or for a draw by tables for a shorter limit.
    """

    def __init__(
        self, folder: str | PathLike[str] | None = None,
        rules: Rules = Rules(),
    ) -> None:
        """With no folder, it is the one that the program would find."""
        self.folder = table_folder(
            _core.find_table_folder() if folder is None else folder)
        self._rules = as_rules(rules)
        self._check = partial(check_judged, rules=rules)
        self._tables: _core.Tables | None = _core.Tables(self.folder, rules)

    def probe(self, position: Board | str) -> TableValue | None:
        return self._open().probe_list(
            [position], self._check, True, TableValue)[0]

    def probe_wdl(self, position: Board | str) -> int | None:
        """1, 0 or -1. Quicker than probe()."""
        return self._open().probe_list([position], self._check, False, _wdl)[0]

    def probe_many(
        self, positions: Iterable[Board | str]
    ) -> list[TableValue | None]:
        """probe() for each position, at nearly the speed of C++."""
        return self._open().probe_list(
            _several(positions), self._check, True, TableValue)

    def probe_wdl_many(
        self, positions: Iterable[Board | str]
    ) -> list[int | None]:
        """probe_wdl() for each position, at nearly the speed of C++."""
        return self._open().probe_list(
            _several(positions), self._check, False, _wdl)

    def probe_moves(
        self, board: Board | str
    ) -> list[tuple[Move, TableValue | None]]:
        """Each turn and its value for the player who makes it, best first."""
        self._check(board)
        game = as_game(board, self._rules)
        return self._open().probe_turns(game, TableValue)

    def close(self) -> None:
        """Lets go of the files, once running probes have ended."""
        self._tables = None

    def __enter__(self) -> Tablebase:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> _core.Tables:
        if self._tables is None:
            raise ValueError("the tablebase is closed")
        return self._tables

"""Reads every kind of file of games that Merel reads, and writes PGN."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike
from typing import Protocol, TypeAlias

from . import _core
from ._core import Move, Rules
from .board import Board

_CHUNK_SIZE = 1 << 16


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Source: TypeAlias = str | PathLike[str] | Readable


@dataclass
class Note:
    """What a record says about one turn."""

    comment: str = ""
    nag: int = 0  # as in PGN: 1 !, 2 ?, 3 !!, 4 ??, 5 !?, 6 ?!
    variations: list[str] = field(default_factory=list)  # as "2. f4 b4"


@dataclass(eq=False)
class Game:
    """A game as a file holds it. str() of it is PGN."""

    final: Board = field(default_factory=Board)  # with all the turns played
    headers: dict[str, str] = field(default_factory=dict)
    # By the number of turns played: notes[0] opens the game.
    notes: dict[int, Note] = field(default_factory=dict)

    @classmethod
    def from_board(cls, board: Board) -> Game:
        return cls(board.copy())

    def board(self) -> Board:
        """A new board with the set-up."""
        return self.final.root()

    def mainline_moves(self) -> list[Move]:
        return self.final.move_stack

    def __str__(self) -> str:
        headers = [(name, str(text)) for name, text in self.headers.items()]
        notes = {
            ply: (note.comment, note.nag, note.variations)
            for ply, note in self.notes.items()}
        return _core.write_pgn(self.final, headers, notes).rstrip("\n")


def read_games(
    source: Source, rules: Rules = Rules(), *,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """The games of a path or an open file, one at a time.

    A position is a game without turns. `rules` hold where a game names none.
    A bad game raises a ValueError; or `on_error` gets that, and reading goes
    on. What is passed over gives a warning.
    """
    with ExitStack() as stack:
        file = (
            stack.enter_context(open(source, "rb"))
            if isinstance(source, (str, PathLike)) else source)

        def read() -> bytes:
            chunk = file.read(_CHUNK_SIZE)
            return chunk.encode() if isinstance(chunk, str) else chunk

        reader = _core.Reader(read, rules)
        while True:
            entry = reader.next()
            for notice in reader.notices():
                warnings.warn(notice, stacklevel=2)
            if entry is None:
                return
            if not isinstance(entry, str):
                game, headers, notes = entry
                yield Game(
                    Board._from_game(game), dict(headers),
                    {ply: Note(*note) for ply, note in notes.items()})
            elif on_error is None:
                raise ValueError(entry)
            else:
                on_error(ValueError(entry))


def read_game(source: Source, rules: Rules = Rules()) -> Game:
    """The game of a file that holds just one."""
    games = list(islice(read_games(source, rules), 2))
    if not games:
        raise ValueError("the file holds no game")
    if len(games) > 1:
        raise ValueError("the file holds several games; use read_games()")
    return games[0]

"""Reads every kind of file of games that Merel reads, and writes PGN."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike
from typing import TypeAlias, overload

from . import _core
from ._arguments import as_rules, expect
from ._core import Rules
from ._reading import Readable as Readable, reading_of
from .board import Board
from .moves import MoveList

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
        expect(board, Board, "board must be a Board")
        return cls(board.copy())

    def board(self) -> Board:
        """A new board with the set-up."""
        return self.final.root()

    def mainline_moves(self) -> MoveList:
        return self.final.move_stack

    def __str__(self) -> str:
        return _core.write_pgn(self._parts()).rstrip("\n")

    def _parts(self) -> _core._Parts:
        for note in self.notes.values():
            expect(note, Note, "a note must be a pgn.Note")
            expect(note.nag, int, "a nag must be a number")
        headers = [
            (str(name), str(text)) for name, text in self.headers.items()]
        notes = {
            ply: (note.comment, note.nag, note.variations)
            for ply, note in self.notes.items()}
        return self.final, headers, notes


def read_games(
    source: Source, rules: Rules | None = None, *,
    input_format: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """The games of a path or an open file, one at a time.

    A position is a game without turns. `rules` hold where a game names none.
    A bad game raises a ValueError; or `on_error` gets that, and reading goes
    on. What is passed over gives a warning. An open file is taken up after
    the last game that was read from it. `input_format` names the kind of
    file, as the program's --input-format does.
    """
    with ExitStack() as stack:
        file = (
            stack.enter_context(open(source, "rb"))
            if isinstance(source, (str, PathLike)) else source)
        reading = reading_of(
            file, None if rules is None else as_rules(rules), input_format)
        while True:
            entry = reading.next()
            for notice in reading.notices():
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


@overload
def read_game(
    source: str | PathLike[str], rules: Rules | None = ..., *,
    input_format: str | None = ...,
) -> Game: ...


@overload
def read_game(
    source: Readable, rules: Rules | None = ..., *,
    input_format: str | None = ...,
) -> Game | None: ...


def read_game(
    source: Source, rules: Rules | None = None, *,
    input_format: str | None = None,
) -> Game | None:
    """The next game of an open file, or None at its end.

    A bad game raises a ValueError, and the next call goes on after it.
    A path has no place to go on from, so it must hold just one game.
    """
    reading = read_games(source, rules, input_format=input_format)
    if not isinstance(source, (str, PathLike)):
        return next(reading, None)
    games = list(islice(reading, 2))
    if not games:
        raise ValueError("the file holds no game")
    if len(games) > 1:
        raise ValueError(
            "the file holds several games; open it, or use read_games()")
    return games[0]

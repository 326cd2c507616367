"""The engine. It thinks in this process, without the GIL."""

from __future__ import annotations

import io
import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict, cast, overload

from . import _core
from ._arguments import Fen, as_game, as_moves, as_rules, expect
from ._core import Move, Rules
from .board import Board, Color
from .moves import MoveList
from .pgn import Game, read_games
from .score import PovScore, Score, Wdl
from .tablebase import table_folder

Level: TypeAlias = Literal["easy", "medium", "hard", "max"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard"]

_MAX_SECONDS = 365 * 24 * 3600


@dataclass(frozen=True, kw_only=True)
class Limit:
    """The first limit reached ends a search. Times are in seconds.

    With no limit at all, a search runs until it is stopped.
    """

    time: float | None = None
    depth: int | None = None
    nodes: float | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is None:
                continue
            expect(value, Real, f"{name} must be a number")
            if not name.endswith(("time", "clock", "inc")):
                continue
            # A clock may have run out.
            least = -_MAX_SECONDS if name.endswith("clock") else 0
            if not least <= value <= _MAX_SECONDS:
                raise ValueError(
                    f"{name} must be from {least} to {_MAX_SECONDS} seconds, "
                    f"not {value!r}")


class InfoDict(TypedDict):
    """One line of a search, under the names of the protocol's `info`."""

    depth: int
    seldepth: int
    multipv: int
    score: PovScore
    wdl: Wdl  # for the player to move
    exact: bool  # the tables vouch for win, draw or loss
    nodes: int
    nps: int
    hashfull: int
    tbhits: int
    time: float
    pv: MoveList


@dataclass(frozen=True)
class PlayResult:
    move: Move
    ponder: Move | None
    info: InfoDict


class HintDict(TypedDict):
    """The reply to the protocol's `hint`."""

    move: str
    reason: str
    motifs: list[str]
    line: list[str]
    exact: bool


class PuzzleDict(TypedDict):
    """The reply to the protocol's `puzzle`."""

    position: str
    goal: Literal["win", "draw"]
    solutions: list[str]
    line: list[str]
    task: str
    explanation: str
    difficulty: Difficulty
    exact: bool


Callback: TypeAlias = Callable[[InfoDict], object]
# With the fields of `merel analyse --format jsonl`.
Row: TypeAlias = dict[str, Any]


def _record(game: Game | Board | str) -> _core._Parts:
    if isinstance(game, str) and not isinstance(game, Fen):
        games = list(islice(read_games(io.StringIO(game)), 2))
        if len(games) != 1:
            raise ValueError("the text must hold one game or position")
        game = games[0]
    if isinstance(game, Game):
        return game._parts()
    return as_game(game), [], {}


def _limit(limit: Limit | None) -> Limit | None:
    if limit is not None:
        expect(limit, Limit, "limit must be a Limit, such as Limit(time=0.1)")
    return limit


def _info(line: dict[str, Any], turn: Color) -> InfoDict:
    line["score"] = PovScore(Score(*line["score"]), turn)
    line["wdl"] = Wdl(*line["wdl"])
    line["pv"] = MoveList(line["pv"])
    return cast(InfoDict, line)


class Engine:
    """Runs one search at a time. Engines are independent of each other.

    It plays by each board's own rules, also when given the board's fen().
    Any other string is under the default ones.
    """

    def __init__(
        self, level: Level = "max", *, hash: int = 16, threads: int = 1,
        seed: int = 0, tables: str | PathLike[str] | bool | None = True,
        skill: int = 20,
    ) -> None:
        """`hash` is in megabytes. A `skill` below 20 weakens the level max.

        `tables` is a folder of solved tables, True for those that the
        program would find, or False or None for none.
        """
        expect(hash, Real, "hash must be a number")
        expect(threads, Real, "threads must be a number")
        expect(seed, Real, "seed must be a number")
        folder = None
        if tables is True:
            folder = _core.find_table_folder()
        elif tables:
            folder = table_folder(tables)
        self._searcher: _core.Searcher | None = _core.Searcher(
            hash, threads, seed, folder)
        self._busy = threading.Lock()
        self.level = level
        self.skill = skill

    @property
    def level(self) -> Level:
        return cast(Level, self._open().level)

    @level.setter
    def level(self, level: Level) -> None:
        expect(level, str, "level must be the name of a level")
        self._open().level = level

    @property
    def skill(self) -> int:
        """From 0 to 20. A level below max overrules it."""
        return self._open().skill

    @skill.setter
    def skill(self, skill: int) -> None:
        expect(skill, Real, "skill must be a number")
        self._open().skill = skill

    def play(
        self, board: Board | str, limit: Limit = Limit(time=1), *,
        root_moves: Iterable[Move | str] | Move | None = None,
        callback: Callback | None = None,
    ) -> PlayResult:
        """Chooses a turn at the engine's level. It does not play it."""
        info = self.analyse(
            board, limit, root_moves=root_moves, callback=callback)
        line = info["pv"]
        return PlayResult(line[0], line[1] if len(line) > 1 else None, info)

    @overload
    def analyse(
        self, board: Board | str, limit: Limit = ..., *, multipv: None = None,
        root_moves: Iterable[Move | str] | Move | None = None,
        callback: Callback | None = None,
    ) -> InfoDict: ...

    @overload
    def analyse(
        self, board: Board | str, limit: Limit = ..., *, multipv: int,
        root_moves: Iterable[Move | str] | Move | None = None,
        callback: Callback | None = None,
    ) -> list[InfoDict]: ...

    def analyse(
        self, board: Board | str, limit: Limit = Limit(time=1), *,
        multipv: int | None = None,
        root_moves: Iterable[Move | str] | Move | None = None,
        callback: Callback | None = None,
    ) -> InfoDict | list[InfoDict]:
        """The best line, or with `multipv` a list of the best.

        `callback` gets each line after each depth, on this thread. What it
        raises ends the search, as Ctrl-C does, and is raised here.
        """
        game = as_game(board)
        expect(limit, Limit, "limit must be a Limit, such as Limit(time=0.1)")
        turn = game.turn
        moves = [] if root_moves is None else as_moves(root_moves)
        if root_moves is not None and not moves:
            raise ValueError("root_moves has no turn to choose from")

        def report(lines: list[dict[str, Any]]) -> None:
            assert callback is not None
            for line in lines:
                callback(_info(line, turn))

        with self._alone() as searcher:
            lines = searcher.search(
                game, limit, 1 if multipv is None else multipv, moves,
                None if callback is None else report)
        infos = [_info(line, turn) for line in lines]
        return infos[0] if multipv is None else infos

    def review(
        self, game: Game | Board | str, limit: Limit | None = None, *,
        multipv: int | None = None,
        callback: Callable[[Row], object] | None = None,
    ) -> list[Row]:
        """Judges each turn as `merel analyse` does, whatever the level.

        A string is a record. `limit` is for each position. `callback` gets
        each row on this thread, as in analyse(). After stop() the list ends
        with the last turn that was judged.
        """
        rows: list[Row] = []

        def add(row: str) -> None:
            rows.append(json.loads(row))
            if callback is not None:
                callback(rows[-1])

        with self._alone() as searcher:
            searcher.review(_record(game), _limit(limit), multipv, add)
        return rows

    def hint(
        self, board: Game | Board | str, limit: Limit | None = None
    ) -> HintDict:
        """The best turn in the last position, and the reason for it."""
        with self._alone() as searcher:
            row = searcher.hint(_record(board), _limit(limit))
        return cast(HintDict, json.loads(row))

    def puzzle(
        self, rules: Rules = Rules(), *, difficulty: Difficulty | None = None,
        goal: Literal["win", "draw"] | None = None, seed: int = 0,
    ) -> PuzzleDict:
        """A solved ending with one solution. A seed other than 0 repeats."""
        wishes = {"difficulty": difficulty, "goal": goal, "seed": seed}
        words = [
            str(word) for wish in wishes.items() if wish[1] is not None
            for word in wish]
        with self._alone() as searcher:
            row = searcher.puzzle(as_rules(rules), words)
        return cast(PuzzleDict, json.loads(row))

    def stop(self) -> None:
        """Has a running search return its best so far. From any thread."""
        if searcher := self._searcher:
            searcher.stop()

    def clear(self) -> None:
        """Forgets earlier searches, as for a new game."""
        with self._alone() as searcher:
            searcher.clear()

    def close(self) -> None:
        """Stops, and frees the hash and the threads."""
        self.stop()
        self._searcher = None

    quit = close

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> _core.Searcher:
        if self._searcher is None:
            raise ValueError("the engine is closed")
        return self._searcher

    @contextmanager
    def _alone(self) -> Iterator[_core.Searcher]:
        if not self._busy.acquire(blocking=False):
            raise RuntimeError(
                "the engine is searching; give each thread its own Engine")
        try:
            yield self._open()
        finally:
            self._busy.release()

"""A game: a set-up, the turns played from it, and how it ended."""

from __future__ import annotations

import copy
import enum
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Literal, TypeAlias, TypeVar

from . import _core, svg
from ._arguments import Fen, as_move, expect, rules_for
from ._core import Move, Rules
from .moves import MoveList

Color: TypeAlias = bool
WHITE: Color = True
BLACK: Color = False

Variant: TypeAlias = Literal["nine", "lasker", "twelve", "morabaraba"]

BoardT = TypeVar("BoardT", bound="Board")

_USUAL_RULES = Rules()


class Termination(enum.Enum):
    TWO_STONES = "two-stones"
    BLOCKED = "blocked"
    REPETITION = "repetition"
    NO_MILL = "no-mill"
    FULL_BOARD = "full-board"
    MAX_PLIES = "max-plies"


@dataclass(frozen=True)
class Outcome:
    termination: Termination
    winner: Color | None  # None for a draw
    _result: str = field(repr=False)

    def result(self) -> str:
        """1-0, 0-1 or 1/2-1/2."""
        return self._result


@dataclass(frozen=True)
class Piece:
    """A stone. Unlike the colour BLACK, it is true."""

    color: Color

    def symbol(self) -> str:
        """As in a position string."""
        return "W" if self.color == WHITE else "B"


_PIECES = {None: None, WHITE: Piece(WHITE), BLACK: Piece(BLACK)}


class Board(_core.Game):
    """A position and the turns that led to it.

    Boards are equal if their position strings and their rules are.
    """

    def __init__(
        self, fen: str = "startpos", rules: Rules | None = None
    ) -> None:
        """Takes Merel's position string, or another program's.

        No such text names its game: `rules` do. Without them it is Nine
        Men's Morris, unless the string is from the fen() of another game.
        """
        expect(fen, str, "fen must be a position string")
        super().__init__(fen, rules_for(fen, rules))

    def fen(self) -> str:
        """The position string. As an object it remembers the rules."""
        if self.rules == _USUAL_RULES:
            return self._fen()
        fen = Fen(self._fen())
        fen.rules = self.rules
        return fen

    @property
    def legal_moves(self) -> MoveList:
        """A new list of the turns that may be played; none after the end."""
        return MoveList(super().legal_moves)

    @property
    def move_stack(self) -> MoveList:
        """A new list of the turns played."""
        return MoveList(super().move_stack)

    @property
    def fullmove_number(self) -> int:
        """As PGN has it: 1 at the set-up, and one more after Black's turn."""
        return self.ply() // 2 + 1

    def ply(self) -> int:
        """The turns played, and one more if Black began: even for White."""
        played = self._played()
        return played + (played + (self.turn == BLACK)) % 2

    def piece_at(self, point: str) -> Piece | None:
        return _PIECES[self.color_at(point)]

    def set_fen(self, fen: str) -> None:
        """Starts again from that position, under the same rules."""
        self._assign(Board(fen, self.rules))

    def reset(self) -> None:
        """Starts again from the empty board, under the same rules."""
        self.set_fen("startpos")

    def push(self, move: Move | str) -> None:
        """Plays a turn, or raises a ValueError that says why not.

        A record may run past a draw, which then stays the outcome().
        """
        self._play(as_move(move))

    def push_uci(self, uci: Move | str) -> Move:
        """Plays a turn and returns it."""
        move = as_move(uci)
        self.push(move)
        return move

    push_san = push_uci  # there is one notation

    def is_legal(self, move: Move | str) -> bool:
        """False also for text that is no turn at all."""
        return move in self.legal_moves

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """None while play goes on. No draw needs a claim."""
        ended = self._outcome()
        return Outcome(Termination(ended[0]), *ended[1:]) if ended else None

    def is_game_over(self, *, claim_draw: bool = False) -> bool:
        return self._outcome() is not None

    def result(self, *, claim_draw: bool = False) -> str:
        """1-0, 0-1, 1/2-1/2, or * while play goes on."""
        outcome = self.outcome()
        return outcome.result() if outcome else "*"

    def root(self) -> Board:
        """A new board with the set-up."""
        return Board(self._root_fen(), self.rules)

    def copy(self: BoardT, *, stack: bool | int = True) -> BoardT:
        """A board of its own, with all, none or the last `stack` turns."""
        board = self._from_game(self)
        if stack is not True:
            expect(stack, Integral, "stack must be True, False or a number")
            if stack < 0:
                raise ValueError(f"stack must be 0 or more, not {stack}")
            kept = min(stack, self._played())
            turns = [_core.Game.pop(board).uci() for _ in range(kept)]
            board = _replay(type(self), board.fen(), self.rules, turns[::-1])
        vars(board).update(vars(self))
        return board

    @classmethod
    def _from_game(cls: type[BoardT], game: _core.Game) -> BoardT:
        board = cls.__new__(cls)
        _core.Game.__init__(board, game)
        return board

    def __copy__(self: BoardT) -> BoardT:
        return self.copy()

    def __deepcopy__(self: BoardT, memo: dict[int, Any]) -> BoardT:
        board = memo[id(self)] = self._from_game(self)
        vars(board).update(copy.deepcopy(vars(self), memo))
        return board

    def __reduce__(self) -> tuple[Any, ...]:
        turns = [move.uci() for move in self.move_stack]
        game = (type(self), self._root_fen(), self.rules, turns)
        return _replay, game, vars(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.fen() == other.fen() and self.rules == other.rules

    def __repr__(self) -> str:
        rules = "" if self.rules == Rules() else f", {self.rules!r}"
        return f"{type(self).__name__}({self.fen()!r}{rules})"

    def _repr_svg_(self) -> str:
        return svg.board(self)


# Stored pickles name this function and its arguments.
def _replay(
    cls: type[BoardT], fen: str, rules: Rules, turns: list[str]
) -> BoardT:
    game = _core.Game(fen, rules)
    for turn in turns:
        game._play(Move(turn))
    return cls._from_game(game)

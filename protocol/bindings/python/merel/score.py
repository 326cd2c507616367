"""Scores, and whose they are."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, overload

from .board import BLACK, WHITE, Color


class Wdl(NamedTuple):
    """Chances in thousandths."""

    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, order=True)
class Score:
    """An estimate or a proven mate. The better score is the greater."""

    _value: int
    _mate: int | None

    def mate(self) -> int | None:
        """Whole moves to the end, negative for the loser, or None."""
        return self._mate

    def is_mate(self) -> bool:
        return self.mate() is not None

    @overload
    def score(self, *, mate_score: int) -> int: ...

    @overload
    def score(self, *, mate_score: None = None) -> int | None: ...

    def score(self, *, mate_score: int | None = None) -> int | None:
        """100 to a stone. A mate is None, or `mate_score` less its moves."""
        moves = self.mate()
        if moves is None:
            return self._value
        if mate_score is None:
            return None
        return (mate_score if self._value > 0 else -mate_score) - moves

    def __neg__(self) -> Score:
        return Score(-self._value, self._mate and -self._mate)

    def __str__(self) -> str:
        return f"#{self.mate():+d}" if self.is_mate() else f"{self._value:+d}"

    def __repr__(self) -> str:
        return f"<Score {self}>"


@dataclass(frozen=True)
class PovScore:
    """A score for the player to move, and who that is."""

    relative: Score
    turn: Color

    def pov(self, color: Color) -> Score:
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        return self.pov(WHITE)

    def black(self) -> Score:
        return self.pov(BLACK)

    def is_mate(self) -> bool:
        return self.relative.is_mate()

    def __str__(self) -> str:
        return str(self.relative)

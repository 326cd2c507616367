"""Merel, in the manner of python-chess.

It plays Nine Men's Morris, Lasker Morris, Twelve Men's Morris and Morabaraba.
"""

from . import _core, engine, pgn, svg, tablebase
from ._core import POINTS, STARTING_FEN, Move, Rules
from .board import (
    BLACK, WHITE, Board, Color, Outcome, Piece, Termination, Variant)
from .engine import (
    Engine, HintDict, InfoDict, Level, Limit, PlayResult, PuzzleDict)
from .moves import MoveList
from .score import PovScore, Score, Wdl
from .tablebase import Tablebase, TableValue

__version__ = _core.version()

__all__ = [
    "BLACK", "POINTS", "STARTING_FEN", "WHITE",
    "Board", "Color", "Engine", "HintDict", "InfoDict", "Level", "Limit",
    "Move", "MoveList", "Outcome", "Piece", "PlayResult", "PovScore",
    "PuzzleDict", "Rules", "Score", "TableValue", "Tablebase", "Termination",
    "Variant", "Wdl",
    "engine", "pgn", "svg", "tablebase",
]

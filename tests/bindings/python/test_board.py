import copy
import pickle
from collections.abc import Callable
from xml.etree import ElementTree

import pytest

import merel
from merel import BLACK, WHITE, Board, Move, Rules
from support import MILL_IN_ONE, SLIDING, played, program, rows

SHUFFLE = "a1-a4 c5-d5 a4-a1 d5-c5 "


@pytest.mark.parametrize("case", rows("rules.tsv"), ids=lambda row: row["id"])
def test_rules(case: dict[str, str]) -> None:
    rules = Rules(flying=case["flying"] == "on")
    board = played(case["moves"], case["position"], rules)
    assert board.result() == case["result"].split()[0]
    assert sorted(map(str, board.legal_moves)) == case["legal"].split()


def test_push_and_pop() -> None:
    board = played("b6 a1 d6 g7")
    before = board.fen()
    move = board.push_uci("F6 xA1")
    assert (move.from_point, move.to_point, move.capture) == (None, "f6", "a1")
    assert board.peek() == move and board.turn == BLACK
    assert board.stones(BLACK) == ["g7"] and board.hand(BLACK) == 7
    assert board.mills(WHITE) == [["b6", "d6", "f6"]]
    assert board.root() == Board() and str(board).count("W") >= 3
    assert board.pop() == move
    assert (board.fen(), board.halfmove_clock) == (before, 4)
    assert board.is_legal(move) and not board.is_legal("f6")
    with pytest.raises(IndexError):
        Board().pop()


def test_text_does_for_a_turn() -> None:
    board = played("b6 a1 d6 g7")
    moves = board.legal_moves
    for text in "f6xa1", "F6 xA1", "d2":
        assert text in moves and board.is_legal(text)
        assert moves[moves.index(text)] == Move(text)
        assert moves.count(text) == 1
    for text in "f6", "d6", "zz", "":
        assert text not in moves and not board.is_legal(text)
        assert moves.count(text) == 0
    moves.remove("d2")
    assert (moves.count(), board.legal_moves.count()) == (20, 21)
    assert "a1" in board.move_stack
    assert "a1" in merel.pgn.Game.from_board(board).mainline_moves()
    assert board.push_san("d2") == Move("d2")
    marked = merel.svg.board(Board(), moves=[Move("d6")])
    assert merel.svg.board(Board(), moves=["d6"]) == marked
    assert merel.svg.board(merel.STARTING_FEN, moves="d6") == marked


@pytest.mark.parametrize("fen, first", [(merel.STARTING_FEN, 0), (SLIDING, 1)])
def test_moves_are_numbered_as_in_pgn(fen: str, first: int) -> None:
    board = Board(fen)
    for ply in range(first, first + 5):
        assert board.ply() == ply
        number, move = board.fullmove_number, board.legal_moves[0]
        board.push(move)
        words = str(merel.pgn.Game.from_board(board)).split()
        labels = [word for word in words if word.endswith(".")]
        assert int(labels[-1].rstrip(".")) == number


@pytest.mark.parametrize("stack, kept", [
    (False, ""), (1, "g7"), (2, "d6 g7"), (9, "b6 a1 d6 g7")])
def test_a_copy_with_fewer_turns(stack: int, kept: str) -> None:
    board = played("b6 a1 d6 g7", rules=Rules(flying=False))
    twin = board.copy(stack=stack)
    assert twin == board and len(board.move_stack) == 4
    assert list(map(str, twin.move_stack)) == kept.split()
    with pytest.raises(ValueError, match="stack must be"):
        board.copy(stack=-1)


def test_set_fen_and_reset_keep_the_rules() -> None:
    rules = Rules(flying=False)
    board = played("d6", rules=rules)
    with pytest.raises(ValueError, match="nonsense"):
        board.set_fen("nonsense")
    assert board.move_stack == [Move("d6")]
    board.set_fen(SLIDING)
    assert board == Board(SLIDING, rules) and not board.move_stack
    board.reset()
    assert board == Board(rules=rules)


def test_outcome() -> None:
    assert Board().outcome() is None
    won = played("a1-g7xd6", MILL_IN_ONE).outcome()
    assert won and won.winner is WHITE and won.result() == "1-0"
    assert won.termination is merel.Termination.TWO_STONES
    board = played(SHUFFLE * 2, MILL_IN_ONE)
    drawn = board.outcome()
    assert drawn and drawn.winner is None and board.is_game_over()
    assert board.outcome(claim_draw=True) == drawn
    board.push("a1-g7xd6")
    assert board.outcome() == drawn and not board.legal_moves
    with pytest.raises(ValueError, match="over: 1-0 two-stones"):
        board.push("f4-g4")
    board.pop()
    board.pop()
    assert board.outcome() is None


@pytest.mark.parametrize("turn", ["d6", "z9", "d6-d5", "f4xd6", "d\u00e9"])
def test_a_bad_turn_gets_the_programs_message(turn: str) -> None:
    board = played("d6")
    with pytest.raises(ValueError) as refusal:
        board.push(turn)
    reply = program(commands=f"position startpos moves d6 {turn}\n")
    assert reply.endswith(f": {refusal.value}\n")
    assert board.move_stack == [Move("d6")]


@pytest.mark.parametrize("fen", [
    "nonsense", "WWWWWWWW/WW....../........ w 0 0 0",
    "......../......../........ b 9 9 0"])
def test_a_bad_position_gets_the_programs_message(fen: str) -> None:
    with pytest.raises(ValueError) as refusal:
        Board(fen)
    reply = program(commands=f"position fen {fen}\n")
    assert reply.endswith(f": {refusal.value}\n")


@pytest.mark.parametrize("limit", [-1, 10**30])
def test_a_bad_rule_is_refused(limit: int) -> None:
    with pytest.raises(ValueError, match="no_mill_limit must be a whole"):
        Rules(no_mill_limit=limit)


class NamedBoard(Board):
    name = ""


@pytest.mark.parametrize("twin_of", [
    Board.copy, copy.copy, copy.deepcopy,
    lambda board: pickle.loads(pickle.dumps(board))])
def test_a_copy_has_the_history_and_a_life_of_its_own(
    twin_of: Callable[[NamedBoard], NamedBoard],
) -> None:
    board = NamedBoard(MILL_IN_ONE, Rules(False, 80, False))
    board.name = "study"
    for turn in (SHUFFLE * 2).split():
        board.push(turn)
    twin = twin_of(board)
    assert twin == board and twin.name == "study"
    assert type(twin) is NamedBoard and twin.result() == "1/2-1/2"
    twin.pop()
    assert twin != board and len(board.move_stack) == 8


def test_comparisons() -> None:
    assert played("d6 f4 d2") == played("d2 f4 d6")
    assert Board() != Board(rules=Rules(flying=False))
    assert Board() != object() and Move("d6") != object()
    assert len({Move("d6-d5"), Move.from_uci("D6D5"), Move("d5-d6")}) == 2
    assert len({Rules(), Rules(True, 50, True), Rules(no_mill_limit=0)}) == 2
    for value in Move("d6-d5xb4"), Board(MILL_IN_ONE, Rules(False, 9)):
        assert eval(repr(value), vars(merel)) == value
        assert pickle.loads(pickle.dumps(value)) == value


def test_svg() -> None:
    board = played("b6 a1 d6 g7 f6xa1")
    picture = ElementTree.fromstring(board._repr_svg_())
    shapes = [use.get("href") for use in picture.findall("{*}use")]
    assert (shapes.count("#white"), shapes.count("#black")) == (3, 1)
    marked = merel.svg.board(board, moves=[Move("a1")], size=200)
    assert ElementTree.fromstring(marked).get("width") == "200"
    assert len(ElementTree.fromstring(marked)) > len(picture)
    with pytest.raises(ValueError, match="size must be"):
        merel.svg.board(board, size=-1)


def test_a_point_tells_its_stone() -> None:
    board = merel.Board()
    board.push("d6")
    board.push("f4")
    pieces = [board.piece_at(point) for point in ("d6", "F4", "a1")]
    assert [piece and piece.symbol() for piece in pieces] == ["W", "B", None]
    assert board.color_at("f4") is merel.BLACK
    with pytest.raises(ValueError, match="not a point"):
        board.piece_at("d4")


def test_moves_sort_as_their_texts_do() -> None:
    moves = merel.Board("WW....../B.W...../B...B... w 0 0 0").legal_moves
    assert list(map(str, sorted(moves))) == sorted(map(str, moves))
    assert max(moves) >= min(moves) and not max(moves) <= min(moves)

import copy
import io
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import merel
from merel import (
    BLACK, WHITE, Board, Engine, Limit, Move, Rules, Tablebase, TableValue,
    pgn)
from support import FIVE_TO_FOUR, TABLES, played, program

LASKER = Rules(variant="lasker")
TWELVE = Rules(variant="twelve")
DRAWING = Rules(variant="twelve", full_board_draws=True)
OTHER_GAMES = [LASKER, TWELVE, DRAWING]

# Black fills the board with c4.
NEARLY_FULL = "WBWBWBWB/BWBWBWBW/WBWBWBW. b 0 1 23"
# Three stones each. With diagonals, White closes a mill at once with g1-c5.
DIAGONAL = "W...W.../W..B..B./.B...... w 0 0 0"


def random_game(rules: Rules, plies: int) -> Board:
    chance = random.Random(1)
    board = Board(rules=rules)
    while board.ply() < plies and not board.is_game_over():
        board.push(chance.choice(board.legal_moves))
    return board


def perft(board: Board, depth: int) -> int:
    if depth == 1:
        return len(board.legal_moves)
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += perft(board, depth - 1)
        board.pop()
    return total


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Three against three, for each game."""
    path = tmp_path_factory.mktemp("tables")
    for variant in "nine", "lasker", "twelve":
        program(
            "solve", "--variant", variant, "--max-stones", "6",
            "--threads", "1", "--out", str(path))
    return path


def test_a_game_is_chosen_by_its_name_or_title() -> None:
    assert Rules().variant == "nine" and not Rules().full_board_draws
    assert Rules(variant="Twelve Men's Morris").variant == "twelve"
    assert Rules(True, 50, True, "twelve", True) == DRAWING
    with pytest.raises(ValueError, match="does not play 'six'"):
        Rules(variant="six")


def test_rules_are_equal_if_they_play_alike() -> None:
    assert len({Rules(), *OTHER_GAMES}) == 4
    assert len({Rules(), Rules(full_board_draws=True)}) == 1
    assert Board(DIAGONAL, TWELVE) != Board(DIAGONAL)
    assert TWELVE != object()


# The counts are Sanmill's.
@pytest.mark.parametrize("rules, stones, sequences", [
    (LASKER, 10, 13552), (TWELVE, 12, 12144)])
def test_the_start(rules: Rules, stones: int, sequences: int) -> None:
    board = Board(rules=rules)
    assert board.hand(WHITE) == board.hand(BLACK) == stones
    assert perft(board, 3) == sequences
    board.set_fen(DIAGONAL)
    board.reset()
    assert board == Board("startpos", rules)


def test_a_position_is_read_in_the_boards_game() -> None:
    sanmill = "********/********/******** w p p 0 12 0 12 0 0 0 0 0 0 0 0 1"
    assert Board(sanmill, TWELVE) == Board(rules=TWELVE)
    uneven = "W......./B......./........ w 3 9 0"
    assert Board(uneven, LASKER).fen() == uneven
    with pytest.raises(ValueError, match="do not fit"):
        Board(uneven, TWELVE)
    with pytest.raises(ValueError, match="at most nine"):
        Board(NEARLY_FULL)


def test_lasker_morris_slides_and_repeats_with_stones_in_hand() -> None:
    board = played("a7 g1 " + "a7-d7 g1-d1 d7-a7 d1-g1 " * 2, rules=LASKER)
    outcome = board.outcome()
    assert outcome and outcome.termination is merel.Termination.REPETITION
    assert board.hand(WHITE) == 9


def test_twelve_mens_morris_has_diagonals() -> None:
    board = played("a7 d1 b6 d2 c5xd1", rules=TWELVE)
    assert board.mills(WHITE) == [["a7", "b6", "c5"]]
    assert "/" in str(board) and "/" not in str(Board())
    assert played("a7 d1 b6 d2 c5").mills(WHITE) == []


@pytest.mark.parametrize("rules, result, termination", [
    (TWELVE, "0-1", merel.Termination.BLOCKED),
    (DRAWING, "1/2-1/2", merel.Termination.FULL_BOARD)])
def test_a_full_board(
    rules: Rules, result: str, termination: merel.Termination
) -> None:
    outcome = played("c4", NEARLY_FULL, rules).outcome()
    assert outcome and outcome.result() == result
    assert outcome.termination is termination
    info = Engine().analyse(Board(NEARLY_FULL, rules), Limit(depth=2))
    assert info["score"].is_mate() == (result == "0-1")


@pytest.mark.parametrize("rules", OTHER_GAMES)
def test_copies_keep_the_game(rules: Rules) -> None:
    board = random_game(rules, 15)
    for twin in copy.deepcopy(board), pickle.loads(pickle.dumps(board)):
        assert twin == board and twin.move_stack == board.move_stack
        assert twin.root() == Board(rules=rules)
    assert board.copy(stack=3) == board == eval(repr(board), vars(merel))


@pytest.mark.parametrize("rules, has_diagonals, hands", [
    (Rules(), False, 18), (LASKER, False, 20), (TWELVE, True, 24)])
def test_svg(rules: Rules, has_diagonals: bool, hands: int) -> None:
    board = Board(rules=rules)
    text = merel.svg.board(board)
    assert ('class="diagonals"' in text) == has_diagonals
    shapes = ElementTree.fromstring(text).findall("{*}g/{*}use[@transform]")
    assert len({shape.get("transform") for shape in shapes}) == hands
    assert merel.svg.board(board.fen()) == text


def test_a_boards_own_string_keeps_its_game(folder: Path) -> None:
    board = Board(DIAGONAL, TWELVE)
    fen = pickle.loads(pickle.dumps(board.fen()))
    assert fen == DIAGONAL and Board(fen) == board
    assert Engine().play(fen, Limit(depth=1)).move.to_point == "c5"
    assert Board(fen, Rules()) == Board(DIAGONAL)
    assert Tablebase(folder, TWELVE).probe(fen) == TableValue(1, 1)
    for ask in Tablebase(folder).probe, Tablebase(folder).probe_moves:
        with pytest.raises(ValueError, match="from a game of twelve"):
            ask(fen)


def test_morabaraba_bars_the_way_back() -> None:
    board = Board(
        "....B.B./WWW..BB./W.W.B... w 0 0 0", Rules(variant="morabaraba"))
    board.push("d6-d5xe3")
    board.push("a1-a4")
    for same in board, Board(board.fen()), pickle.loads(pickle.dumps(board)):
        assert same.barred_move == Move("d5-d6")
        with pytest.raises(ValueError, match="straight back"):
            same.push("d5-d6xa4")


def test_a_double_mill_takes_two_in_either_order() -> None:
    rules = Rules(double_mill="two", take_from_mills="always")
    board = Board("....BBB./WW.WW.../....B... w 5 5 0", rules)
    assert {Move("f6xa1xd1")} == {Move("f6 xd1 xa1")}
    assert "f6xa1xd1" in board.legal_moves
    assert board.push_uci("f6xa1xd1").second_capture == "d1"
    assert repr(rules).endswith("'two', take_from_mills='always')")


def test_the_house_rules_are_checked_and_kept() -> None:
    rules = Rules(endgame_limit=10, repetitions=0, max_plies=200)
    assert pickle.loads(pickle.dumps(rules)) == rules != Rules()
    assert Rules().endgame_limit is None
    with pytest.raises(ValueError, match="2 or more"):
        Rules(repetitions=1)
    with pytest.raises(ValueError, match="last, never or always"):
        Rules(take_from_mills="sometimes")


def test_a_probe_counts_the_length_of_the_game() -> None:
    ending = "...B...W/.B....../W.W....B b 0 0 0"
    tables = Tablebase(rules=Rules(variant="twelve"))
    verdicts = [
        tables.probe_wdl(Board(ending, Rules(variant="twelve", max_plies=n)))
        for n in (4, 100)]
    assert verdicts == [0, 1]


def test_a_custom_game_of_sanmills_needs_its_rules() -> None:
    text = '[Site "Sanmill"]\n[Variant "Custom"]\n\n1. b6 d7 *\n'
    with pytest.raises(ValueError, match="Custom"):
        pgn.read_game(io.StringIO(text))
    for variant in "nine", "twelve":
        game = pgn.read_game(io.StringIO(text), Rules(variant=variant))
        assert game and game.final.rules == Rules(True, 100, False, variant)


def test_one_engine_plays_each_game_by_its_own_tables(folder: Path) -> None:
    engine = Engine(tables=folder)
    for rules in Rules(), TWELVE, LASKER:
        info = engine.analyse(Board(DIAGONAL, rules), Limit(depth=2))
        assert info["exact"]
        assert (info["score"].white().mate() == 1) == (rules == TWELVE)


def test_each_game_is_probed_in_its_own_tables(folder: Path) -> None:
    for rules in Rules(), TWELVE, LASKER:
        tables = Tablebase(folder, rules)
        value = tables.probe(Board(DIAGONAL, rules))
        assert value and (value == TableValue(1, 1)) == (rules == TWELVE)
        assert tables.probe_moves(DIAGONAL)[0][1] == value
        assert tables.probe_many([DIAGONAL, FIVE_TO_FOUR]) == [value, None]


def test_tables_heed_the_full_board_rule(folder: Path) -> None:
    assert Tablebase(folder, TWELVE).probe_wdl(NEARLY_FULL) == 1
    assert Tablebase(folder, DRAWING).probe_wdl(NEARLY_FULL) == 0


def test_the_tables_of_another_game_are_not_used(folder: Path) -> None:
    with pytest.raises(ValueError, match="board's rules .Lasker Morris"):
        Tablebase(folder).probe(Board(DIAGONAL, LASKER))
    with pytest.raises(ValueError, match="a full board draws"):
        Tablebase(folder, TWELVE).probe_moves(Board(DIAGONAL, DRAWING))
    with pytest.warns(RuntimeWarning, match="for another game"):
        assert Tablebase(TABLES, LASKER).probe(FIVE_TO_FOUR) is None
    with pytest.warns(RuntimeWarning, match="for another game"):
        Engine(tables=TABLES).play(Board(DIAGONAL, TWELVE), Limit(depth=2))


def test_the_full_board_rule_is_nothing_to_nine_mens_tables() -> None:
    tables = Tablebase(TABLES, Rules(full_board_draws=True))
    value = tables.probe(Board(DIAGONAL))
    assert value and value == Tablebase(TABLES).probe(DIAGONAL)


@pytest.mark.parametrize("rules", [Rules(), *OTHER_GAMES])
@pytest.mark.parametrize("stack", [True, 5])
def test_a_record_names_its_game(rules: Rules, stack: int) -> None:
    board = random_game(rules, 30).copy(stack=stack)
    text = str(pgn.Game.from_board(board))
    assert ("[FEN " in text) == (stack is not True)
    for own_rules in Rules(), *OTHER_GAMES:
        game = pgn.read_game(io.StringIO(text), own_rules)
        assert game and game.final == board and game.board() == board.root()
        assert str(game) == text


def test_the_readers_rules_hold_where_a_record_names_no_game() -> None:
    game = pgn.read_game(io.StringIO("1. a7 g1 2. a7-d7 *"), LASKER)
    assert game and game.final == played("a7 g1 a7-d7", rules=LASKER)
    assert '[Variant "Lasker Morris"]' in str(game)
    game.headers["Variant"] = "Twelve Men's Morris"
    with pytest.raises(ValueError, match="does not agree"):
        str(game)


def test_records_of_games_that_merel_does_not_play() -> None:
    with pytest.raises(ValueError, match="variant 'Six Men"):
        pgn.read_game(io.StringIO('[Variant "Six Men\'s Morris"]\n\n1. d6 *'))

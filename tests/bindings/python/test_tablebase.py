import json
import pickle
import random
import shutil
from pathlib import Path

import pytest

import merel
from merel import Board, Engine, Limit, Rules, Tablebase, TableValue
from support import (
    DATA, FIVE_TO_FOUR, MILL_IN_ONE, SLIDING, TABLES, played, program)


def three_each(count: int) -> list[str]:
    chance = random.Random(1)
    positions = []
    for _ in range(count):
        points = "".join(chance.sample("WWWBBB" + "." * 18, 24))
        positions.append(
            f"{points[:8]}/{points[8:16]}/{points[16:]} "
            f"{chance.choice('wb')} 0 0 {chance.choice([0, 30, 46])}")
    return positions


def test_it_reads_the_tables_of_release_1_0_as_the_program_does() -> None:
    fens = three_each(2000)
    replies = program(commands=f"setoption TablePath {TABLES}\n" + "".join(
        f"position fen {fen}\nprobe\n" for fen in fens))
    tables = Tablebase(TABLES)
    values = [value for value in tables.probe_many(fens) if value]
    assert replies.splitlines() == [
        f"probe {value.result} {value.plies or ''}".strip()
        for value in values]
    assert {value.result for value in values} == {"win", "draw", "loss"}
    assert tables.probe_many(map(Board, fens)) == values
    assert tables.probe_wdl_many(fens) == [value.wdl for value in values]


def test_single_probes() -> None:
    tables = Tablebase(str(TABLES))
    assert tables.probe(Board(MILL_IN_ONE)) == TableValue(1, 1)
    assert tables.probe_wdl(MILL_IN_ONE) == 1
    assert tables.probe(SLIDING) is None and tables.probe_many([]) == []
    repeated = played("a1-a4 c5-d5 a4-a1 d5-c5 " * 2, MILL_IN_ONE)
    assert tables.probe(repeated) == TableValue(0, 0)


def test_turns_come_best_first() -> None:
    tables = Tablebase(TABLES)
    for board in map(Board, three_each(30)):
        turns = tables.probe_moves(board)
        assert {move for move, _ in turns} == set(board.legal_moves)
        assert turns[0][1] == tables.probe(board)
    assert {value for _, value in tables.probe_moves(Board(SLIDING))} == {None}


@pytest.mark.parametrize("fen", [
    MILL_IN_ONE, "W.W.W.../B.B.B.B./........ b 0 0 0", "startpos",
    played("d6 f4 b4 d2 a1 g7 c3 e5").fen()])
def test_without_a_folder_it_knows_what_the_program_does(fen: str) -> None:
    row = json.loads(
        program("probe", "--position", fen, "--moves", "--format", "jsonl"))
    tables = Tablebase()
    turns = tables.probe_moves(fen)
    assert [str(move) for move, _ in turns] == [
        turn["move"] for turn in row["moves"]]
    values = [tables.probe(fen), *(value for _, value in turns)]
    for value, wanted in zip(
            pickle.loads(pickle.dumps(values)), [row, *row["moves"]]):
        for name in "result", "plies_to_mill", "plies_to_end":
            assert (value and getattr(value, name)) == wanted[name]
        assert bool(value and value.exact) == wanted["exact"]


def test_a_string_is_under_the_tablebases_rules() -> None:
    tables = Tablebase(TABLES)
    turns = tables.probe_moves(MILL_IN_ONE)
    assert turns == tables.probe_moves(Board(MILL_IN_ONE))
    rules = Rules(flying=False)
    with pytest.warns(RuntimeWarning, match="other rules"):
        turns = Tablebase(TABLES, rules).probe_moves(MILL_IN_ONE)
    assert len(turns) == Board(MILL_IN_ONE, rules).legal_moves.count()


def test_with_closes_it() -> None:
    with Tablebase(TABLES) as tables:
        assert tables.probe_wdl(MILL_IN_ONE) == 1
    with pytest.raises(ValueError, match="closed"):
        tables.probe(MILL_IN_ONE)


def test_the_programs_folder_is_the_default(tmp_path: Path) -> None:
    assert Tablebase().folder is None
    with pytest.raises(FileNotFoundError, match="nowhere"):
        Engine(tables=tmp_path / "nowhere")
    shutil.copytree(TABLES, tmp_path / "data/merel/tables")
    assert Tablebase().folder == tmp_path / "data/merel/tables"


def test_a_damaged_table_gives_a_warning(tmp_path: Path) -> None:
    folder = tmp_path / "t\u00e5bles 1"
    folder.mkdir()
    for table in TABLES.iterdir():
        (folder / table.name).write_bytes(table.read_bytes()[:-100])
    (folder / "fly-50-5v4.mtb").write_text("not a table")
    with pytest.warns(RuntimeWarning, match="is foreign"):
        assert Tablebase(folder).probe(FIVE_TO_FOUR) is None
    with pytest.warns(RuntimeWarning, match="is truncated"):
        Engine(tables=folder).play(Board(MILL_IN_ONE), Limit(depth=2))


def test_bad_input() -> None:
    tables = Tablebase(TABLES)
    with pytest.raises(ValueError, match="at index 1: .*nonsense"):
        tables.probe_many([merel.STARTING_FEN, "nonsense"])
    with pytest.raises(ValueError, match="flying off"):
        tables.probe(Board(MILL_IN_ONE, Rules(flying=False)))
    with pytest.raises(TypeError, match="not one string"):
        tables.probe_many(MILL_IN_ONE)
    with pytest.raises(TypeError, match="must be a Board"):
        tables.probe(None)  # type: ignore[arg-type]


def test_a_pocket_file_stands_for_a_folder(tmp_path: Path) -> None:
    pocket = DATA / "version-1.mpk"
    slow_win = "BBBWWW../WB.....W/........ w 0 0 "
    assert Tablebase(pocket).probe_many(
        [slow_win + "21", slow_win + "22", SLIDING]) == [(1, 29), (0, 0), None]
    cut = tmp_path / "cut.mpk"
    cut.write_bytes(pocket.read_bytes()[:-1])
    with pytest.raises(ValueError, match="cut.mpk is truncated"):
        Tablebase(cut)

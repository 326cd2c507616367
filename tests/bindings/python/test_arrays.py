import multiprocessing
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import merel
from merel import arrays
from support import program


def random_boards(rules: merel.Rules, games: int) -> list[merel.Board]:
    dice = random.Random(1)
    boards = []
    for _ in range(games):
        board = merel.Board(rules=rules)
        while board.legal_moves:
            board.push(dice.choice(board.legal_moves))
            boards.append(board.copy(stack=False))
    return boards


@pytest.mark.parametrize("variant", ["nine", "lasker", "twelve", "morabaraba"])
def test_a_position_comes_back_whole(variant: str) -> None:
    rules = merel.Rules(variant=variant)
    boards = random_boards(rules, 40)
    positions = arrays.encode(boards, rules)
    assert arrays.fens(positions, rules) == [board.fen() for board in boards]
    assert positions["bans"].any() == (variant == "morabaraba")
    for board, row in zip(boards[::7], positions[::7]):
        colours = [board.color_at(point) for point in merel.POINTS]
        stones = [{True: 1, False: -1, None: 0}[c] for c in colours]
        assert list(row["stones"]) == stones
        assert list(row["hands"]) == [board.hand(True), board.hand(False)]
        assert (row["turn"], row["clock"]) == (
            board.turn, board.halfmove_clock)


def test_a_sample_and_its_labels_are_the_programs() -> None:
    tables = merel.Tablebase()
    positions = arrays.sample(tables, 300, seed=7, tables=["4v4", "3v3"])
    rows = [row.split(",") for row in program(
        "probe", "-q", "--sample", "300", "--seed", "7", "--from", "4v4",
        "--from", "3v3").splitlines()[1:]]
    assert arrays.fens(positions) == [row[0] for row in rows]
    labels = arrays.labels(tables, positions)
    assert labels["exact"].all() and len(set(labels["wdl"])) > 1
    assert [("loss", "draw", "win")[wdl + 1] for wdl in labels["wdl"]] == [
        row[1] for row in rows]
    assert list(labels["plies"]) == [int(row[2] or 0) for row in rows]
    quick = arrays.labels(tables, positions, plies=False)
    assert (quick["wdl"] == labels["wdl"]).all()
    unknown = arrays.encode(["WWW.WW../BB.BB.B./W...B... w 0 0 0"])
    assert arrays.labels(tables, unknown).tolist() == [(False, 0, -1)]


def test_images_share_their_key_label_and_score() -> None:
    tables = merel.Tablebase()
    positions = arrays.sample(tables, 200, seed=1)
    images = arrays.symmetries(positions)
    assert images.shape == (200, 16) and (images[:, 0] == positions).all()
    for symmetry, points in enumerate(arrays.SYMMETRIES):
        moved = images["stones"][:, symmetry, points]
        assert (moved == positions["stones"]).all()
    assert len({tuple(points) for points in arrays.SYMMETRIES}) == 16
    for each in (
        arrays.canonical_keys(images), arrays.scores(images),
        arrays.labels(tables, images),
    ):
        assert (each == each[:, :1]).all()

    twins = positions.copy()
    twins["stones"] *= -1
    twins["turn"] ^= True
    keys = arrays.canonical_keys(positions)
    assert (arrays.canonical_keys(twins) == keys).all()
    assert len(set(keys)) > 190


def test_a_score_is_that_of_eval() -> None:
    fens = [board.fen() for board in random_boards(merel.Rules(), 1)[:-1]]
    script = "".join(f"position fen {fen}\neval\n" for fen in fens)
    printed = program(commands=script).splitlines()
    assert arrays.scores(arrays.encode(fens)).tolist() == [
        int(line.split()[1]) for line in printed]


def test_arrays_of_any_shape_and_layout_are_read() -> None:
    positions = arrays.encode(random_boards(merel.Rules(), 1)[:12])
    fens = arrays.fens(positions)
    assert arrays.fens(positions[::-2]) == fens[::-2]
    assert arrays.fens(np.concatenate([positions, positions])) == 2 * fens
    assert arrays.fens(positions[3]) == fens[3:4]
    assert arrays.scores(positions.reshape(3, 4).T).shape == (4, 3)
    assert arrays.symmetries(arrays.encode([])).shape == (0, 16)


@pytest.mark.parametrize("field, value, cause", [
    ("stones", 2, "stones must be -1, 0 or 1"),
    ("stones", 1, "White has 24 stones"),
    ("hands", -1, "hands 0 to 9"),
    ("hands", (3, 9), "do not fit"),
    ("bans", 24, "bans 0 to 23"),
    ("bans", 1, "cannot be barred"),
    ("clock", -1, "the clock 0 to"),
])
def test_a_bad_row_is_refused_by_its_index(field, value, cause) -> None:
    positions = arrays.encode(["startpos"] * 3)
    positions[field][2] = value
    with pytest.raises(ValueError, match=f"at index 2: .*{cause}"):
        arrays.scores(positions)


def test_other_bad_input_is_refused() -> None:
    with pytest.raises(TypeError, match="POSITION"):
        arrays.scores(np.zeros((2, 24)))
    with pytest.raises(ValueError, match="no table 9v9"):
        arrays.sample(merel.Tablebase(), 1, tables="9v9")
    with pytest.raises(ValueError, match="must be a table"):
        arrays.sample(merel.Tablebase(), 1, tables="all")
    with pytest.raises(ValueError, match="rules"):
        arrays.encode([merel.Board(rules=merel.Rules(variant="twelve"))])


def test_the_package_itself_does_without_numpy() -> None:
    code = "import sys, merel; merel.Board(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"False\n"


def test_a_tablebase_goes_to_other_processes() -> None:
    tables = merel.Tablebase(rules=merel.Rules(flying=False))
    fens = arrays.fens(arrays.sample(tables, 50))
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        values = pool.map(tables.probe, fens)
    assert [(v, v.plies_to_mill) for v in values] == [
        (v, v.plies_to_mill) for v in tables.probe_many(fens)]
    tables.close()
    with pytest.raises(ValueError, match="closed"):
        pickle.dumps(tables)

import io
import os
import pickle
import weakref
from pathlib import Path

import pytest

from merel import Rules, pgn
from support import DATA, MILL_IN_ONE, played

THREE = "1. d6 *\n\n1. a1 *\n\n1. g7 *\n"


def opening(game: pgn.Game | None) -> str:
    assert game is not None
    return str(game.mainline_moves()[0])


def test_a_game_saved_by_release_1_0_is_written_back_unchanged() -> None:
    path = DATA / "release-1.0/saved-game.pgn"
    game = pgn.read_game(path)
    assert game.headers["Black"] == "Merel (easy)"
    assert game.board().rules == Rules(False, 80)
    assert str(game.mainline_moves()[-1]) == "e5xb6"
    assert str(game) == path.read_text().strip()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_written_is_read(encoding: str) -> None:
    game = pgn.Game.from_board(played("a1-a4 c5-d5", MILL_IN_ONE))
    game.headers.update(White='Zo\u00eb "Z" ]', Result="0-1")
    game.notes[2] = pgn.Note("misses the mill", 4, ["1... c5-f6xa4"])
    text = f"{game}\n\n" * 400  # more than is read at a time
    games = list(pgn.read_games(io.BytesIO(text.encode(encoding))))
    assert len(games) == 400
    assert games[-1].final == game.final and games[-1].notes == game.notes
    assert games[-1].headers.items() >= game.headers.items()


def test_a_game_that_ran_past_a_draw_replays_and_pickles() -> None:
    with pytest.warns(UserWarning, match="goes on"):
        game = pgn.read_game(io.StringIO("d6 f4 d2"), Rules(no_mill_limit=2))
    assert game is not None and game.headers["Result"] == "1/2-1/2"
    board = game.board()
    for move in pickle.loads(pickle.dumps(game)).mainline_moves():
        board.push(move)
    assert board == game.final and board.result() == "1/2-1/2"


def test_the_kind_of_file_can_be_named() -> None:
    text = "id,moves\n1,d6 f4\n"
    game = pgn.read_game(io.StringIO(text), input_format="csv")
    assert game and len(game.mainline_moves()) == 2
    with pytest.raises(ValueError, match="input_format must be"):
        pgn.read_game(io.StringIO(text), input_format="xls")


def test_a_bad_game_raises_or_costs_only_itself() -> None:
    text = "1. d6 d6 *\n\n1. a1 g7 *\n"
    with pytest.raises(ValueError, match="line 1: .*d6 is occupied"):
        list(pgn.read_games(io.StringIO(text)))
    errors: list[ValueError] = []
    games = list(pgn.read_games(io.StringIO(text), on_error=errors.append))
    assert len(errors) == 1
    assert [game.final for game in games] == [played("a1 g7")]


def test_what_is_passed_over_gives_a_warning() -> None:
    with pytest.warns(UserWarning, match="line 1"):
        list(pgn.read_games(io.StringIO("My best game\n1. a1 g7 *\n")))


@pytest.mark.parametrize("text, message", [
    ("", "no game"), ("1. d6 *\n\n1. a1 *\n", "several games")])
def test_a_path_must_hold_just_one_game(
    text: str, message: str, tmp_path: Path
) -> None:
    (tmp_path / "games.pgn").write_text(text)
    with pytest.raises(ValueError, match=message):
        pgn.read_game(tmp_path / "games.pgn")


@pytest.mark.parametrize("mode, encoding", [
    ("r", "utf-8"), ("rb", "utf-8"), ("rb", "utf-16")])
def test_read_game_goes_through_an_open_file(
    mode: str, encoding: str, tmp_path: Path
) -> None:
    text = f'[White "Zo\u00eb{"." * 900}"]\n\n{THREE}\n' * 200
    (tmp_path / "games.pgn").write_text(text, encoding)
    openings = []
    with open(
        tmp_path / "games.pgn", mode,
        encoding=encoding if mode == "r" else None,
    ) as file:
        while (game := pgn.read_game(file)) is not None:
            openings.append(opening(game))
        assert pgn.read_game(file) is None
    assert openings == ["d6", "a1", "g7"] * 200


def test_the_two_readers_take_up_after_each_other_in_a_pipe() -> None:
    source, sink = os.pipe()
    os.write(sink, f"{THREE}\n{THREE}".encode())
    os.close(sink)
    with open(source) as file:
        assert opening(pgn.read_game(file)) == "d6"
        assert opening(next(pgn.read_games(file))) == "a1"
        assert opening(pgn.read_game(io.StringIO("b4"))) == "b4"
        assert opening(pgn.read_game(file)) == "g7"
        assert len(list(pgn.read_games(file))) == 3


def test_read_game_goes_on_after_a_refusal() -> None:
    file = io.StringIO("1. b4 *\n\n1. d6 d6 *\n\n1. a1 *\n")
    pgn.read_game(file)
    with pytest.raises(ValueError, match="line 3: .*occupied"):
        pgn.read_game(file)
    with pytest.raises(ValueError, match="same rules"):
        pgn.read_game(file, Rules(flying=False))
    assert opening(pgn.read_game(file)) == "a1"


def test_a_file_that_is_moved_is_read_from_there() -> None:
    file = io.StringIO(THREE)
    pgn.read_game(file)
    file.seek(0)
    assert opening(pgn.read_game(file)) == "d6"
    file.seek(THREE.index("1. g7"))
    with pytest.warns(UserWarning, match="read ahead"):
        assert opening(pgn.read_game(file)) == "g7"


def test_a_file_left_half_read_is_freed_and_forgotten() -> None:
    for _ in range(20):  # a new file tends to get the last one's id()
        file = io.StringIO(THREE)
        assert opening(pgn.read_game(file)) == "d6"
        alive = weakref.ref(file)
        del file
        assert alive() is None


def test_a_file_needs_only_read() -> None:
    class Bare:
        __slots__ = ("text",)

        def __init__(self) -> None:
            self.text = THREE

        def read(self, size: int) -> str:
            text, self.text = self.text, ""
            return text

    file = Bare()
    games = iter(lambda: pgn.read_game(file), None)
    assert list(map(opening, games)) == ["d6", "a1", "g7"]


def test_a_failure_to_read_is_not_the_end_of_the_file() -> None:
    class Broken:
        def read(self, size: int) -> bytes:
            raise OSError("the disk is gone")

    file = Broken()
    with pytest.raises(OSError, match="the disk is gone"):
        pgn.read_game(file)
    with pytest.raises(ValueError, match="earlier read"):
        pgn.read_game(file)


@pytest.mark.parametrize("headers, notes, message", [
    ({"Result": "won"}, {}, "the result must be"),
    ({"Flying": "false"}, {}, "does not agree"),
    ({"FEN": MILL_IN_ONE}, {}, "does not agree"),
    ({}, {2: pgn.Note("late")}, "note for ply 2"),
    ({}, {1: pgn.Note(variations=["a1) f4 (g7"])}, "could not be read back"),
    ({}, {1: pgn.Note(variations=["1-0"])}, "a variation must be turns"),
    ({}, {1: pgn.Note(nag=-1)}, "from 0 to 999999"),
    ({}, {0: pgn.Note(nag=1)}, "follows no turn"),
    ({"White": "A", "white": "B"}, {}, "there twice"),
    ({f"Tag{number}": "" for number in range(300)}, {}, "limit of 256"),
    ({}, {1: pgn.Note("long" * 2 ** 20)}, "limit of"),
])
def test_what_cannot_be_written_is_refused(
    headers: dict[str, str], notes: dict[int, pgn.Note], message: str
) -> None:
    with pytest.raises(ValueError, match=message):
        str(pgn.Game(played("d6"), headers, notes))

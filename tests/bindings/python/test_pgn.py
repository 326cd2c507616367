import io
import pickle

import pytest

from merel import Rules, pgn
from support import DATA, MILL_IN_ONE, played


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


def test_a_game_that_ran_past_a_draw_pickles() -> None:
    game = pgn.read_game(io.StringIO("d6 f4 d2"), Rules(no_mill_limit=2))
    assert len(pickle.loads(pickle.dumps(game)).mainline_moves()) == 3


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
def test_read_game_wants_just_one(text: str, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        pgn.read_game(io.StringIO(text))


def test_a_failure_to_read_is_not_the_end_of_the_file() -> None:
    class Broken:
        def read(self, size: int) -> bytes:
            raise OSError("the disk is gone")

    with pytest.raises(OSError, match="the disk is gone"):
        pgn.read_game(Broken())


@pytest.mark.parametrize("headers, notes, message", [
    ({"Result": "won"}, {}, "the result must be"),
    ({"Flying": "false"}, {}, "does not agree"),
    ({"FEN": MILL_IN_ONE}, {}, "does not agree"),
    ({}, {2: pgn.Note("late")}, "note for ply 2"),
    ({}, {1: pgn.Note(variations=["a1) f4 (g7"])}, "could not be read back"),
])
def test_what_cannot_be_written_is_refused(
    headers: dict[str, str], notes: dict[int, pgn.Note], message: str
) -> None:
    with pytest.raises(ValueError, match=message):
        str(pgn.Game(played("d6"), headers, notes))

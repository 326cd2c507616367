"""Takes every subcommand and binding through every game.

No position string names its game, so each is asked about one position in
which the legal turns do.
"""

import ctypes
import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest

import merel

BUILD = Path(__file__).resolve().parents[2] / "build"
POSITION = "W..B.B../W......./........ w 7 7 4"
TELLTALES = {"c5", "a7-d7", "c5xg4"}
LEGAL = {"nine": {"c5"}, "lasker": {"c5", "a7-d7"}, "twelve": {"c5xg4"}}
# Only Morabaraba reads this position. Of the two slides, one is barred.
BARRED = "....B..B/W.W..BB./WWW..... w 0 0 1 ban:d5-d6"
GAMES = [*LEGAL, "morabaraba"]
# White closes a mill at once only along a diagonal.
ENDING = "W...W.../W..B..B./.B...... w 0 0 0"


def attempt(*arguments, stdin=""):
    return subprocess.run(
        [BUILD / "merel", *arguments], input=stdin, text=True, timeout=300,
        capture_output=True, check=False)


def run(*arguments, stdin=""):
    done = attempt(*arguments, stdin=stdin)
    assert done.returncode == 0, done.stderr
    return done.stdout


def turns_of(state):
    return {turn["move"] for turn in json.loads(state)["moves"]}


def engine(game):
    return turns_of(run(
        "--variant", game, stdin=f"position fen {POSITION}\nstate\n"))


def coach(game):
    def is_reviewed(turn):
        record = f'[Variant "{game}"]\n[FEN "{POSITION}"]\n\n1. {turn} *'
        row = run(stdin=f"position record {json.dumps(record)}\n"
                        "review depth 1\n").splitlines()[-2]
        return f'"played":"{turn}"' in row and f'"variant":"{game}"' in row

    pgn, values, hint, puzzle = run("--variant", game, stdin=(
        f"position fen {POSITION}\npgn\nprobe moves\nhint depth 1\n"
        "puzzle seed 1\n")).splitlines()
    assert json.loads(hint)["move"] in turns_of(values)
    assert json.loads(puzzle) == merel.Engine().puzzle(
        merel.Rules(variant=game), seed=1)
    rows = merel.Engine().review(
        json.loads(pgn.removeprefix("pgn ")).replace(
            "*\n", f"1. {json.loads(hint)['move']} *\n"),
        merel.Limit(depth=1))
    assert [row["variant"] for row in rows] == [game]
    return set(filter(is_reviewed, TELLTALES & turns_of(values)))


def serve(game):
    with subprocess.Popen(
        [BUILD / "merel", "serve", "--port", "0", "--variant", game],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
    ) as server:
        try:
            port = int(re.findall(r"\d+", server.stdout.readline())[-1])
            with socket.create_connection(("127.0.0.1", port), 60) as client:
                client.sendall(f"position fen {POSITION}\nstate\n".encode())
                with client.makefile() as replies:
                    return turns_of(replies.readline())
        finally:
            server.terminate()


def perft(game):
    counts = run("perft", "1", "--position", POSITION, "--variant", game)
    return {line.split(":")[0] for line in counts.splitlines()}


def analyse(game):
    row = json.loads(run(
        "analyse", "--position", POSITION, "--variant", game, "--depth", "1",
        "--multipv", "99", "--format", "jsonl"))
    return {line["move"] for line in row["lines"]}


def probe(game):
    row = json.loads(attempt(
        "probe", "--position", POSITION, "--variant", game, "--moves",
        "--format", "jsonl").stdout)
    return {turn["move"] for turn in row["moves"]}


def play(game):
    def saves(turn):
        attempt(
            "play", "--plain", "--two-players", "--variant", game,
            "--position", POSITION, stdin=f"{turn}\nsave {turn}.pgn\nquit\n")
        saved = merel.pgn.read_game(f"{turn}.pgn")
        assert saved.final.rules.variant == game
        return turn in saved.mainline_moves()

    return set(filter(saves, TELLTALES))


def match(game):
    def opens_with(turn):
        Path("book.txt").write_text(f"position fen {POSITION} moves {turn}\n")
        # Engines that would play another game unless they were told.
        other = "twelve" if game == "nine" else "nine"
        if attempt(
            "match", "-engine", "name=a", "-engine", "name=b", "-each",
            "nodes=200", f"args=--variant {other}", "-variant", game,
            "-openings", "file=book.txt", "-rounds", "1", "-maxmoves", "20",
            "-pgnout", f"file={turn}.pgn", "-config", f"outname={turn}.json",
        ).returncode != 0:
            return False
        for played in merel.pgn.read_games(f"{turn}.pgn"):
            assert played.final.rules.variant == game
            assert played.headers["Termination"] in ("normal", "adjudication")
        return attempt("match", "-report", f"{turn}.pgn").returncode == 0

    return set(filter(opens_with, TELLTALES))


def accuracy(game):
    def is_read(turn):
        Path("suite.tsv").write_text(
            f"position\tresult\tgood\n{POSITION}\tdraw\t{turn}\n")
        return attempt(
            "accuracy", "suite.tsv", "-depth", "1", "-variant", game,
        ).returncode == 0

    return set(filter(is_read, TELLTALES))


def c_library(game):
    library = ctypes.CDLL(BUILD / "protocol/bindings/c/libmerel.so")
    library.merel_game_new.restype = ctypes.c_void_p
    variant = ctypes.c_int()
    library.merel_variant_parse(game.encode(), ctypes.byref(variant), None)
    rules = (ctypes.c_int * 10)(1, 50, 1, variant.value, 0)
    made = ctypes.c_void_p(
        library.merel_game_new(POSITION.encode(), rules, None))
    state = ctypes.create_string_buffer(4096)
    library.merel_game_state(made, state, ctypes.c_size_t(len(state)))
    library.merel_game_free(made)
    return turns_of(state.value.decode())


def python(game):
    fen = merel.Board(POSITION, merel.Rules(variant=game)).fen()
    lines = merel.Engine().analyse(fen, merel.Limit(depth=1), multipv=99)
    return {str(line["pv"][0]) for line in lines}


def javascript(game):
    script = """
        import { Board, Engine } from "merel";
        const [start, variant] = process.argv.slice(1);
        const engine = await Engine.start({ MultiPV: 99 });
        const board = new Board({ start, variant });
        const { lines } = await engine.search(board, { depth: 1 });
        console.log(lines.map(({ pv }) => pv[0]).join(" "));"""
    return set(subprocess.check_output(
        ["node", "--input-type=module", "--eval", script, POSITION, game],
        cwd=os.environ["MEREL_NODE_PROJECT"], text=True,
        timeout=300).split())


SUBCOMMANDS = [serve, perft, analyse, probe, play, match, accuracy]
DOORS = [engine, coach, *SUBCOMMANDS, c_library, python, javascript]


@pytest.fixture(autouse=True)
def scratch_folders(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in "XDG_DATA_HOME", "XDG_DATA_DIRS", "XDG_STATE_HOME":
        monkeypatch.setenv(name, str(tmp_path / "data"))


def test_no_game_and_no_subcommand_is_left_out():
    option = re.search("UCI_Variant.*", run(stdin="uci\n"))[0]
    assert set(re.findall(r"var (\S+)", option)) == set(GAMES)
    listed = set(re.findall(r"^  ([a-z]+)  ", run("--help"), re.MULTILINE))
    on_tables = {"solve", "verify", "tables", "puzzles"}
    # bench searches fixed positions, whose node count is the signature.
    assert listed == {"bench", *on_tables, *(f.__name__ for f in SUBCOMMANDS)}


@pytest.mark.parametrize("game", LEGAL)
@pytest.mark.parametrize("door", DOORS)
def test_it_plays_the_game_that_is_asked_for(door, game):
    assert door(game) & TELLTALES == LEGAL[game]


@pytest.mark.parametrize("door", DOORS)
def test_it_knows_the_ban_of_morabaraba(door, monkeypatch):
    monkeypatch.setitem(globals(), "POSITION", BARRED)
    monkeypatch.setitem(globals(), "TELLTALES", {"d5-d6xa4", "b6-d6"})
    assert door("morabaraba") & TELLTALES == {"b6-d6"}


@pytest.mark.parametrize("game", GAMES)
def test_the_tables_are_those_of_the_game(game):
    run("solve", "--max-stones", "6", "--variant", game)
    run("verify")
    assert json.loads(run("tables", "--format", "jsonl"))["variant"] == game
    value = merel.Tablebase(rules=merel.Rules(variant=game)).probe(ENDING)
    assert (value == (1, 1)) == (game in ("twelve", "morabaraba"))

    run("puzzles", "--count", "1", "--max-stones", "6", "--seed", "1",
        "--variant", game, "-o", "puzzles.pgn")
    puzzle = merel.pgn.read_game("puzzles.pgn")
    assert puzzle.final.rules.variant == game
    answer = f"{puzzle.mainline_moves()[0]}\nquit\n"
    assert "Right" in run("play", "--plain", "puzzles.pgn", stdin=answer)

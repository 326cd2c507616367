"""Times each feature through each interface, on a small input and on one a
hundred times as large, and prints the microseconds of CPU time for one item.

It needs the release build with its benchmarks, and the packages of
`tools/package/build npm wheel`. A browser tells only the time that passes.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAM = str(ROOT / "build/merel")
INTERFACES = ["program", "protocol", "c", "python", "node", "browser"]

# What each feature's input is, and the size of the small one.
FEATURES = {
    "ply": ("game", 20),  # the legal turns, one of them, and the result
    "undo": ("game", 20),  # these five at the game's end
    "position": ("game", 20),
    "state": ("game", 20),
    "copy": ("game", 20),
    "pgn": ("game", 20),
    "record": ("record", 20),
    "ending": ("endings", 200),  # probes of what is built in
    "probe": ("scattered", 200),
    "probe-moves": ("scattered", 10),
    "search": ("nodes", 10_000),  # from an empty hash
    "hint": ("nodes", 10_000),
    "review": ("record", 2),  # for a ply, at 10,000 nodes
    "puzzle": ("count", 1),
    "start": ("count", 1),  # of an engine, and its first turn
}


def write_input(kind: str, size: int, tables: str) -> str:
    """A game's turns or its PGN, positions, or a position and a number."""
    import merel

    if kind in ("endings", "scattered"):
        source = ["--from", "4v4"] if kind == "endings" else []
        rows = subprocess.check_output(
            [PROGRAM, "probe", "-q", "--sample", str(size), "--seed", "11",
             "--tables", tables, *source], text=True)
        return "\n".join(row.split(",")[0] for row in rows.splitlines()[1:])
    dice = random.Random(size if kind in ("game", "record") else 1)
    board = merel.Board(rules=merel.Rules(no_mill_limit=0))
    while board.ply() < (size if kind in ("game", "record") else 20):
        quiet = [move for move in board.legal_moves if not move.capture]
        if quiet:
            board.push(dice.choice(quiet))
        while not quiet or board.is_game_over():
            quiet = [board.pop(), board.pop()]
    if kind == "game":
        return "\n".join(map(str, board.move_stack))
    if kind == "record":
        return str(merel.pgn.Game.from_board(board))
    return f"{board.fen()}\n{size}"


def cpu_seconds(command: Sequence[str], text: str = "") -> float:
    with tempfile.TemporaryFile("w+") as commands:
        print(text, file=commands, flush=True)
        commands.seek(0)
        child = subprocess.Popen(
            command, stdin=commands, stdout=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode != 0:
        sys.exit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime


def time_program(feature: str, text: str, size: int, tables: str) -> float:
    """With the start of the process."""
    flags = ["--tables", tables if "probe" in feature else "none"]
    probe = ["probe", "-q", "--threads", "1", "--format", "jsonl"]
    analyse = ["analyse", "-q", "--threads", "1", "--format", "jsonl"]
    if feature == "start":
        return cpu_seconds([PROGRAM, *flags], "go depth 1")
    if feature == "search":
        command = [PROGRAM, *analyse, "--nodes", str(size), *flags]
        return cpu_seconds(command, text.splitlines()[0])
    arguments = {
        "ending": probe, "probe": probe, "probe-moves": [*probe, "--moves"],
        "review": [*analyse, "--nodes", "10000"],
        "puzzle": ["puzzles", "-q", "--count", str(size), "--seed", "1"],
    }[feature]
    return cpu_seconds([PROGRAM, *arguments, *flags], text) / size


def script(feature: str, text: str) -> tuple[str, str, int]:
    """Commands that prepare, commands to repeat, and the items in those."""
    lines = text.splitlines()
    usual = "setoption NMoveRule 0\nposition startpos"
    game = f"{usual} moves {' '.join(lines)}"
    if feature == "ply":
        plies = "".join(f"\nmoves\nmove {turn}\nstatus" for turn in lines)
        return usual, f"position startpos{plies}", len(lines)
    if feature == "undo":
        return game, f"undo\nmove {lines[-1]}", 1
    if feature in ("position", "state", "pgn"):
        return game, feature.replace("position", "fen"), 1
    if feature in ("record", "review"):
        record = f"position record {json.dumps(text)}"
        if feature == "record":
            return "", record, 1
        return record, "review nodes 10000", 0
    if feature in ("ending", "probe", "probe-moves"):
        probe = "probe moves" if feature == "probe-moves" else "probe value"
        commands = (f"position fen {fen}\n{probe}" for fen in lines)
        return "", "\n".join(commands), len(lines)
    if feature == "puzzle":
        seeds = range(1, int(lines[1]) + 1)
        return "", "\n".join(f"puzzle seed {n}" for n in seeds), len(seeds)
    ask = {"search": "go", "hint": "hint"}[feature]
    fen, nodes = lines
    return "", f"ucinewgame\nposition fen {fen}\n{ask} nodes {nodes}", 1


def time_protocol(feature: str, text: str, size: int, tables: str) -> float:
    command = [PROGRAM, "--tables", tables if "probe" in feature else "none"]
    before, commands, items = script(feature, text)
    idle = cpu_seconds(command, before)
    rounds = 1
    while True:
        spent = cpu_seconds(command, "\n".join([before] + [commands] * rounds))
        if spent > 0.2 or FEATURES[feature][0] in ("endings", "scattered"):
            return max(spent - idle, 0) / rounds / (items or size)
        rounds *= 4


def time_driver(command: list[str], arguments: list[str]) -> float | None:
    """A driver prints the seconds for an item, or nothing if it has none."""
    printed = subprocess.check_output(command + arguments, text=True)
    return float(printed) if printed.strip() else None


def time_all(
    feature: str, size: int, tables: str, interfaces: Sequence[str]
) -> Iterator[float | None]:
    text = write_input(FEATURES[feature][0], size, tables)
    Path("input").write_text(text)
    drivers = {
        "c": [str(ROOT / "build/bench/interfaces_driver")],
        "python": [sys.executable, str(HERE / "driver.py")],
        "node": ["node", "node.js"],
        "browser": ["node", "browser.js"],
    }
    if FEATURES[feature][0] == "scattered":
        time_program(feature, text, size, tables)  # so that no disk is timed
    for interface in interfaces:
        if interface in drivers:
            arguments = [feature, "input", str(size), tables]
            yield time_driver(drivers[interface], arguments)
            continue
        timer = time_program if interface == "program" else time_protocol
        try:
            yield timer(feature, text, size, tables)
        except KeyError:
            yield None


def install_packages() -> None:
    """Into the working folder."""
    wheel, = ROOT.glob("build-dist/merel-*.whl")
    subprocess.check_call([sys.executable, "-m", "zipfile", "-e", wheel, "."])
    os.environ["PYTHONPATH"] = os.getcwd()
    sys.path.insert(0, os.getcwd())
    Path("package.json").write_text('{"type": "module"}')
    archive, = ROOT.glob("build-dist/merel-*.tgz")
    subprocess.check_call(["npm", "install", "--silent", "--offline", archive])
    Path("node_modules/playwright-core").symlink_to(
        ROOT / "build-web/node/node_modules/playwright-core")
    helpers = [ROOT / "tests/bindings/js" / name
               for name in ("chromium.js", "server.js")]
    for file in [*HERE.glob("*.js"), *helpers]:
        Path(file.name).write_bytes(file.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="those of merel solve")
    parser.add_argument(
        "--features", nargs="+", choices=FEATURES, default=list(FEATURES))
    parser.add_argument(
        "--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    options = parser.parse_args()
    tables = str(options.tables.resolve())
    print(f"{'':22}", *(f"{name:>9}" for name in options.interfaces))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        install_packages()
        for feature in options.features:
            for size in FEATURES[feature][1], 100 * FEATURES[feature][1]:
                times = time_all(feature, size, tables, options.interfaces)
                cells = (
                    f"{'':9}" if seconds is None
                    else f"{1e6 * seconds:9.{2 if seconds < 1e-5 else 0}f}"
                    for seconds in times)
                print(f"{feature:12}{size:10}", *cells, flush=True)


if __name__ == "__main__":
    main()

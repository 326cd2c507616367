"""Compares the CPU time of probing a list from Python and from C++."""

import argparse
import random
import statistics
import subprocess
import time

import merel


def random_positions(count: int, most_stones: int) -> list[str]:
    chance = random.Random(1)
    positions = []
    for _ in range(count):
        white = chance.randint(3, min(9, most_stones - 3))
        black = chance.randint(3, min(9, most_stones - white))
        stones = ("W" * white + "B" * black).ljust(24, ".")
        points = "".join(chance.sample(stones, 24))
        positions.append(f"{points[:8]}/{points[8:16]}/{points[16:]} w 0 0 0")
    return positions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="probe_list, from the C++ build")
    parser.add_argument("tables", help="a folder that merel solve wrote")
    parser.add_argument("--max-stones", type=int, default=10)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()

    texts = random_positions(options.positions, options.max_stones)
    boards = [merel.Board(text) for text in texts]
    tables = merel.Tablebase(options.tables)
    if None in tables.probe_many(boards):
        parser.error("the folder lacks tables; lower --max-stones")

    def in_python(kind: str, form: str) -> tuple[float, int]:
        positions = texts if form == "text" else boards
        start = time.process_time()
        if kind == "verdict":
            verdicts = tables.probe_wdl_many(positions)
            return time.process_time() - start, verdicts.count(1)
        values = tables.probe_many(positions)
        seconds = time.process_time() - start
        return seconds, sum(value.wdl == 1 for value in values if value)

    with subprocess.Popen(
        [options.program, options.tables], text=True,
        stdin=subprocess.PIPE, stdout=subprocess.PIPE,
    ) as native:
        assert native.stdin and native.stdout
        print(*texts, "", sep="\n", file=native.stdin)
        print("call     positions   C++ ns  Python ns  ratio")
        for kind in "probe", "verdict":
            for form in "parsed", "text":
                rounds = []
                for _ in range(options.rounds):
                    print(kind, form, file=native.stdin, flush=True)
                    cpp, cpp_wins = map(
                        float, native.stdout.readline().split())
                    python, wins = in_python(kind, form)
                    assert wins == cpp_wins, "the two do not agree"
                    rounds.append((cpp, python, python / cpp))
                cpp, python, ratio = map(statistics.median, zip(*rounds))
                scale = 1e9 / len(texts)
                print(f"{kind:8} {form:9} {cpp * scale:8.0f} "
                      f"{python * scale:10.0f} {ratio:6.2f}")


if __name__ == "__main__":
    main()

"""How a tournament scales: two workers against one, and memory against the number of games."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import GAMETOOL, figure, heading, run

TOURNAMENT = [*GAMETOOL, "dots", "tournament", "--seed", "1", "--json"]
SEARCHING = ["-a", "uct", "-a", "alphabeta", "-r", "5", "-c", "5", "-n", "40"]


def wall_seconds(jobs):
    began = time.perf_counter()
    run([*TOURNAMENT, *SEARCHING, "--jobs", jobs])
    return time.perf_counter() - began


def peak_megabytes(games):
    """The most memory held by any process of a run that streams its results to a file."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["-a", "r", "-a", "r", "-n", str(games), "--out", Path(folder, "games.jsonl")]
        process = subprocess.Popen([*TOURNAMENT, *flags], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    heading("Dots tournaments on the arena")
    rounds = [(wall_seconds(1), wall_seconds(2)) for _ in range(3)]
    one, two = map(statistics.median, zip(*rounds, strict=True))
    figure("40 games of uct and alphabeta on 5x5, one worker", one, "s")
    figure("two workers", two, "s")
    figure("speed-up", one / two, "times", at_least=1.8)
    for games in (10_000, 1_000_000):
        figure(f"peak memory over {games:,} games", peak_megabytes(games), "MB")


if __name__ == "__main__":
    main()

"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def arguments(manual: str) -> list[Path]:
    """The folders that the script's usage line names. It makes the one called WORK."""
    names = manual.split("usage: ")[1].splitlines()[0].split()[1:]
    if len(sys.argv) != 1 + len(names):
        sys.exit(manual)
    folders = dict(zip(names, map(Path, sys.argv[1:]), strict=True))
    folders["WORK"].mkdir(parents=True, exist_ok=True)
    return list(folders.values())


def shell(command: str, *arguments: str | Path) -> str:
    """Runs a bash command with these as $1 and on, and returns its output."""
    return subprocess.check_output(
        ["bash", "-o", "pipefail", "-c", command, "bash", *arguments], encoding="utf-8"
    )


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def interleave(*jobs: Callable[[], object], runs: int = 5) -> list[float]:
    """The median wall time of each job. They take turns, so that all meet the same machine."""
    rounds = [[seconds(job) for job in jobs] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]

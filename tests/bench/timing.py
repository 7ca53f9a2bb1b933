"""What the benchmarks share."""

import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path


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

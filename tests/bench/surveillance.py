#!/usr/bin/env python3
"""Time a folder of adrbatch that holds a year of dumps: a million cases, the length of reviews.

usage: surveillance.py WORK

The cases are generated and stored as adrbatch stores them, so no model reads them. CASES and DUMPS
in the environment change their numbers. The programs and chromium must be on PATH.
"""

import gzip
import hashlib
import itertools
import json
import os
import random
import re
import shutil
import subprocess
import time
from datetime import date, timedelta
from pathlib import Path

from timing import arguments, shell

CASES = int(os.environ.get("CASES", 1_000_000))
DUMPS = int(os.environ.get("DUMPS", 365))
TERMS = Path(__file__).parents[2] / "conf/terms"
BATCH = ["-s", "adrbatch.stale_days=0", "-s", "adrbatch.settle_seconds=0"]


class Zipf:
    """Draws names so that the nth is 1/(n + offset) as likely as the first."""

    def __init__(self, names: list[str], offset: int) -> None:
        self.names = names
        self.weights = list(itertools.accumulate(1 / (n + offset) for n in range(len(names))))

    def draw(self, count: int) -> list[str]:
        return random.choices(self.names, cum_weights=self.weights, k=count)


def first_column(path: Path, count: int) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    names = [line.split("\t")[0] for line in lines if line.isascii() and line[:1].isalpha()][1:]
    return random.sample(names, count)


class Cases:
    """About 90 words and 2.5 pairs each. One in 25 is a near copy of an earlier one."""

    def __init__(self) -> None:
        self.drugs = Zipf(first_column(TERMS / "drugs.tsv", 1000), 5)
        self.terms = Zipf(first_column(TERMS / "events.tsv", 3000), 2)
        letters = "etaoinshrdlu"
        words = Zipf(["".join(random.choices(letters, k=2 + n % 6)) for n in range(20000)], 2)
        self.sentences = [" ".join(words.draw(11)) + "." for _ in range(100_000)]
        self.earlier: list[tuple[str, list[str], str]] = []
        self.numbers = itertools.count(1_900_000_000_000_000_001)

    def make(self, day: date) -> dict[str, object]:
        if self.earlier and random.random() < 0.04:
            drug, terms, rest = random.choice(self.earlier)
            rest += " again"
        else:
            drug, terms = self.drugs.draw(1)[0], self.terms.draw(random.randint(1, 4))
            rest = " ".join(random.choices(self.sentences, k=random.randint(3, 12)))
            if random.random() < 0.1:
                self.earlier.append((drug, terms, rest))
        text, events = f"{drug} gave me", []
        for term in terms:
            span = {"start": len(text) + 1, "end": len(text) + 1 + len(term), "text": term}
            events.append(span | {"term": term, "role": "adr", "score": 1, "term_score": 0.9})
            text += f" {term},"
        return {
            "id": str(next(self.numbers)),
            "created_at": f"{day}T12:00:00Z",
            "text": f"{text} {rest}",
            "first_seen": f"{day}T23:00:00Z",
            "dump": f"{day}.jsonl",
            "drugs": [{"start": 0, "end": len(drug), "text": drug, "substance": drug}],
            "events": events,
            "relations": [{"drug": 0, "event": n, "score": 0.8} for n in range(len(events))],
            "facts": {"patient": "self"},
        }

    def of_day(self, number: int) -> tuple[str, bytes]:
        """The dump's name and its records, to which adruniq gives their tokens."""
        day = date(2025, 1, 1) + timedelta(number)
        count = CASES // DUMPS + (number < CASES % DUMPS)
        lines = "".join(json.dumps(self.make(day)) + "\n" for _ in range(count))
        command = ["adruniq", "--keep-repeats", "-j1"]
        return f"{day}.jsonl", subprocess.check_output(command, input=lines.encode())


def write_history(cases: Cases, work: Path) -> None:
    """A folder without its ledger. Each dump is a line that only stands in for the real one."""
    for name in ("in", "out/cases", "out/manifests"):
        (work / name).mkdir(parents=True)
    for number in range(DUMPS):
        name, records = cases.of_day(number)
        dump = name.encode()
        (work / "in" / name).write_bytes(dump)
        (work / f"out/cases/{name}.jsonl.gz").write_bytes(gzip.compress(records, 1))
        manifest = {"dump": name, "bytes": len(dump), "sha256": hashlib.sha256(dump).hexdigest()}
        (work / f"out/manifests/{name}.json").write_text(json.dumps(manifest) + "\n")


def without_filters(work: Path) -> Path:
    """An adrbatch whose four filters only pass records on."""
    real = Path(shutil.which("adrbatch") or "adrbatch").resolve()
    folder = work / "stubs/bin"
    shutil.rmtree(folder.parent, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder.parent / "share").symlink_to(real.parents[1] / "share")
    for name in ("twtok", "adrfilter", "adrner", "adrrel"):
        (folder / name).write_text('#!/bin/sh\necho {} >"$4"; shift 4; exec cat "$@"\n')
        (folder / name).chmod(0o755)
    return Path(shutil.copy(real, folder))


def measure(name: str, command: str, *operands: str | Path) -> None:
    """Each `timed` in the command adds a line."""
    timed = 'timed() { /usr/bin/time -f "$1 %U %S %e %M" -o /dev/fd/3 -a "$@"; }; exec 3>&1; '
    for line in shell(timed + command, *operands).splitlines():
        program, user, system, wall, memory = line.split()
        print(
            f"{name}, {Path(program).name}: {float(user) + float(system):.2f} CPU s,",
            f"{wall} s, {int(memory) / 1000:.0f} MB",
            flush=True,
        )


def time_page(page: Path, work: Path) -> None:
    """From the start of loading until the first case is laid out, and all of Chromium's run."""
    probe = """<script>const box = document.querySelector("#case-rows li").getBoundingClientRect();
        document.documentElement.innerText = `SHOWN ${box.height > 0} ${performance.now()}`;
        </script>"""
    (work / "probed.html").write_text(page.read_text(encoding="utf-8") + probe, encoding="utf-8")
    start = time.perf_counter()
    dom = shell(
        'chromium --headless --no-sandbox --disable-gpu --user-data-dir="$1/profile" '
        '--dump-dom "$1/probed.html" 2>/dev/null',
        work,
    )
    (shown,) = re.findall(r"SHOWN true ([\d.]+)", dom)
    print(
        f"the page, {page.stat().st_size / 1e6:.1f} MB:",
        f"cases show after {float(shown) / 1000:.2f} s;",
        f"{time.perf_counter() - start:.2f} s with Chromium's start and end",
    )


def main(work: Path) -> None:
    random.seed(1)
    cases, stubbed = Cases(), without_filters(work)
    batch = 'timed "$1" "${@:3}" "$2/in" "$2/out"'
    if not (work / "out").exists():
        write_history(cases, work)
    if not (work / "out/ledger.sqlite").exists():
        measure("building the ledger", batch, stubbed, work, *BATCH)
    number = len(list((work / "in").iterdir()))
    cases.numbers = itertools.count(1_900_000_000_000_000_001 + number * CASES)
    name, records = cases.of_day(number)
    (work / "in" / name).write_bytes(records)
    measure("one more dump", batch, stubbed, work, *BATCH)
    shell('adrbatch "${@:2}" "$1/in" "$1/out" 2>/dev/null', work, *BATCH)  # It notes the change.
    measure("nothing new", batch, "adrbatch", work, *BATCH)
    time_page(work / "out/report.html", work)
    pipe = 'zcat "$1"/out/cases/$2*.gz | timed adruniq | timed adrsignal >/dev/null'
    measure("January's cases", pipe, work, "2025-01")
    measure("all cases", pipe, work, "")


if __name__ == "__main__":
    main(*arguments(__doc__))

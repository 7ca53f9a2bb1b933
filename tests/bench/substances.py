#!/usr/bin/env python3
"""Pair F1 on substances left out of training, beside that on random folds of the same sizes.

usage: substances.py CORPORA WORK

It divides smm4h's train and dev in two, trains the default pipe on each half alone, briefly, and
scores the other. A post goes with the first substance that it names, and is left out if it names
one of the other half too. The programs must be on PATH.
"""

import json
import random
from collections import Counter
from pathlib import Path
from typing import Any

from timing import arguments, shell

Record = dict[str, Any]
TRAIN_AND_RUN = """cd "$1"
    options=(-s adrner.blstm.epochs=10 -s terms.report_special=false)
    adrfilter --train m "${options[@]}" train
    adrner --train m --folds 2 "${options[@]}" train | adrrel --train m "${options[@]}"
    options+=(--models m)
    adrfilter "${options[@]}" test | adrner "${options[@]}" | adrrel "${options[@]}"
"""


def substances(post: Record) -> list[str]:
    return [drug["substance"] for drug in post["drugs"]]


def by_substance(posts: list[Record]) -> list[list[Record]]:
    """The substances with the most reports go first, each to the half that has fewer."""
    reports = Counter(substances(post)[0] for post in posts if post["gold"]["ae"])
    others = sorted({name for post in posts for name in substances(post)} - set(reports))
    half_of, sizes = {name: i % 2 for i, name in enumerate(others)}, [0, 0]
    for name, count in reports.most_common():
        half_of[name] = sizes.index(min(sizes))
        sizes[half_of[name]] += count
    return [
        [p for p in posts if {half_of[name] for name in substances(p)} == {half}] for half in (0, 1)
    ]


def at_random(halves: list[list[Record]]) -> list[list[Record]]:
    """Each half keeps its number of reports and of other posts."""
    mixed: list[list[Record]] = [[], []]
    for is_report in (True, False):
        first, second = ([p for p in half if p["gold"]["ae"] == is_report] for half in halves)
        both = random.Random(1).sample(first + second, len(first) + len(second))
        mixed[0] += both[: len(first)]
        mixed[1] += both[len(first) :]
    return mixed


def write(path: Path, posts: list[Record]) -> None:
    keys = ("id", "text", "gold")
    path.write_text("".join(json.dumps({key: post[key] for key in keys}) + "\n" for post in posts))


def score(halves: list[list[Record]], work: Path) -> str:
    found = ""
    for train, test in (halves, halves[::-1]):
        write(work / "train", train)
        write(work / "test", test)
        found += shell("set -e; " + TRAIN_AND_RUN, work)
    (work / "found").write_text(found, "utf-8")
    write(work / "gold", halves[0] + halves[1])
    rows = map(
        json.loads, shell('adreval --bootstrap 2000 "$1/gold" "$1/found"', work).splitlines()
    )
    row = next(row for row in rows if row["level"] == "pair")
    return "F1 {f1} ({f1_low}-{f1_high}), precision {precision}, recall {recall}".format(**row)


def main(corpora: Path, work: Path) -> None:
    lines = shell('adrner -s adrner.engines= "$1"/smm4h.{train,dev}.jsonl', corpora).split("\n")[
        :-1
    ]
    halves = by_substance([post for post in map(json.loads, lines) if post["drugs"]])
    print("reports in each half:", *(sum(post["gold"]["ae"] for post in half) for half in halves))
    print("by substance:", score(halves, work))
    print("at random:", score(at_random(halves), work))


if __name__ == "__main__":
    main(*arguments(__doc__))

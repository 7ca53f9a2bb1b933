#!/usr/bin/env python3
"""Drug tweets for each second of CPU: the default pipe beside the Python stack of OPEN/data.

usage: stack.py CORPORA OPEN WORK

The stack times itself with its models loaded and its posts in memory; the pipe's time is that of
all four programs from start to end. The stack clusters our word vectors, which leaves its speed as
it is. It needs gensim, python-crfsuite and scikit-learn, and the programs on PATH.
"""

import json
import re
import resource
import statistics
import subprocess
import sys
from pathlib import Path

from gensim.models import KeyedVectors
from inputs import drug_tweets
from timing import arguments, shell

RUNS = 3


def our_rate(tweets: Path) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    shell('twtok -j 1 "$1" | adrfilter -j 1 | adrner -j 1 | adrrel -j 1 >/dev/null', tweets)
    return len(tweets.read_bytes().splitlines()) / (used() - start)


def main(corpora: Path, open_data: Path, work: Path) -> None:
    folder = work / "stack"
    folder.mkdir(exist_ok=True)
    shell('ln -sf "$(realpath "$1")"/*.jsonl "$2"', corpora, folder)
    tweets = drug_tweets(corpora, folder)
    rows = [json.loads(line) for line in shell("adrvec --dump").splitlines()]
    vectors = KeyedVectors(len(rows[0]["vector"]))
    vectors.add_vectors([row["word"] for row in rows], [row["vector"] for row in rows])
    vectors.save(str(folder / "vectors.kv"))

    command = [
        sys.executable,
        "-u",
        str(open_data / "data/python_stack.py"),
        str(folder),
        str(folder),
        "classic",
    ]
    theirs: list[float] = []
    ours: list[float] = []
    with subprocess.Popen(
        command + [tweets.stem] * RUNS, stdout=subprocess.PIPE, text=True
    ) as stack:
        for line in stack.stdout or ():
            if found := re.search(r"posts/s (\d+)", line):
                theirs.append(float(found[1]))
                ours.append(our_rate(tweets))
            if len(ours) == RUNS:
                stack.terminate()
                break
    rate, peer = statistics.median(ours), statistics.median(theirs)
    print(
        f"the pipe: {rate:.0f} drug tweets a CPU second, {rate / peer:.1f} times the Python stack"
    )


if __name__ == "__main__":
    main(*arguments(__doc__))

#!/usr/bin/env python3
"""Token F1 of twtok against the ARK part-of-speech corpus.

usage: token_f1.py RAW-TWEETS CONLL...

The corpus has tokens but not their spacing, so each tweet is looked up in the raw dump.
A token is right if it has the same start and end as a gold one. twtok must be on PATH.
"""

import html
import json
import subprocess
import sys
from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path


def squeezed(text: str) -> str:
    return "".join(text.split())


def boundaries(tokens: Iterable[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate((len(squeezed(token)) for token in tokens), initial=0)))


def gold_tweets(path: Path) -> list[list[str]]:
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    return [[html.unescape(row.split("\t")[0]) for row in block.split("\n")] for block in blocks]


def main(dump: str, *corpora: str) -> None:
    records = subprocess.run(["twtok", dump], check=True, stdout=subprocess.PIPE).stdout
    ours = {
        squeezed(post["text"]): [post["text"][start:end] for start, end in post["tokens"]]
        for post in map(json.loads, records.splitlines())
    }
    for path in map(Path, corpora):
        tweets = gold_tweets(path)
        pairs = [
            (boundaries(tokens), boundaries(ours[key]))
            for tokens in tweets
            if (key := squeezed("".join(tokens))) in ours
        ]
        right = sum(len(gold & found) for gold, found in pairs)
        wanted = sum(len(gold) for gold, _ in pairs)
        given = sum(len(found) for _, found in pairs)
        print(
            f"{path.name}: {len(pairs)} of {len(tweets)} tweets; precision {right / given:.3f}, "
            f"recall {right / wanted:.3f}, F1 {2 * right / (given + wanted):.3f}"
        )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])

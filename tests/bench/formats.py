#!/usr/bin/env python3
"""twtok on each input format, small and ten times larger, in CPU seconds on one thread.

Each is set beside its bare decompressor, or else `cat`. If OLD_TWTOK names another twtok, such as
that of the last release, it is set beside that too.

usage: formats.py CORPORA WORK

twtok, GNU time and the compressors must be on PATH.
"""

import csv
import io
import json
import math
import os
import random
import resource
import zipfile
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

from inputs import plain_tweet, reddit_comment, texts
from timing import arguments, shell

POSTS = int(os.environ.get("POSTS", "20000"))
PACKERS = {"gz": "gzip", "zst": "zstd", "bz2": "bzip2", "xz": "xz -1"}

Row = dict[str, object]
Writer = Callable[[list[Row]], bytes]


def review(rng: random.Random, text: str) -> Row:
    day = f"2021-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
    return {"id": rng.getrandbits(40), "review": text, "rating": rng.randint(1, 10), "date": day}


def tweet_row(rng: random.Random, text: str) -> Row:
    return {
        "id": 10**18 + rng.getrandbits(58),
        "created_at": f"2021-03-04T09:{rng.randrange(60):02}:{rng.randrange(60):02}Z",
        "username": f"u{rng.getrandbits(40):x}",
        "text": text,
        "lang": "en",
        **{f"{kind}_count": rng.randrange(100) for kind in ("like", "retweet", "reply")},
    }


def as_lines(rows: list[Row]) -> bytes:
    return "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows).encode()


def as_pretty_page(rows: list[Row]) -> bytes:
    return json.dumps({"count": len(rows), "results": rows}, indent=2).encode()


def as_text(rows: list[Row]) -> bytes:
    return "".join(" ".join(str(row["text"]).split()) + "\n" for row in rows).encode()


def as_csv(rows: list[Row]) -> bytes:
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def as_workbook(rows: list[Row]) -> bytes:
    def cell(value: object) -> str:
        text = escape("".join(c for c in str(value) if c.isprintable()))
        return f'<c t="inlineStr"><is><t>{text}</t></is></c>'

    table: list[list[object]] = [list(rows[0]), *(list(row.values()) for row in rows)]
    sheet = "".join(f"<row>{''.join(map(cell, values))}</row>" for values in table)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as book:
        xml = f"<worksheet><sheetData>{sheet}</sheetData></worksheet>"
        book.writestr("xl/worksheets/sheet1.xml", xml)
    return out.getvalue()


def make_input(path: Path, corpora: Path, count: int) -> None:
    """The name says what it holds, as in reddit.jsonl.zst."""
    kind, layout, *packing = path.name.split(".")
    if packing:
        plain = path.with_suffix("")
        if not plain.exists():
            make_input(plain, corpora, count)
        shell(f'{PACKERS[packing[0]]} <"$1" >"$2"', plain, path)
        return
    source = kind if kind in ("reviews", "reddit") else "general-tweets"
    posts = texts(corpora / f"unlabelled-{source}.jsonl.gz")
    makers: dict[str, Callable[[random.Random, str], Row]] = {
        "raw-tweets": lambda rng, text: plain_tweet(rng, text, posts),
        "tweets": tweet_row,
        "reviews": review,
        "reddit": reddit_comment,
    }
    writers: dict[str, Writer] = {
        "jsonl": as_lines,
        "json": as_pretty_page,
        "txt": as_text,
        "csv": as_csv,
        "xlsx": as_workbook,
    }
    rng = random.Random(1)
    rows = [makers[kind](rng, text) for text in islice(cycle(posts), count)]
    path.write_bytes(writers[layout](rows))


def measure(command: str, path: Path) -> tuple[float, int]:
    """CPU seconds and peak kilobytes; no seconds if the command refuses the file."""
    report = path.with_name("usage")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    status = shell(f'command time -f %M -o "$2" {command} "$1" &>/dev/null; echo $?', path, report)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return used if int(status) == 0 else float("nan"), int(report.read_text().split()[-1])


def compare(path: Path) -> str:
    suffix = path.suffix[1:]
    bare = f"{PACKERS[suffix]} -dc" if suffix in PACKERS else "cat"
    bare = "unzip -p" if suffix == "xlsx" else bare
    old = [f"{os.environ['OLD_TWTOK']} -j 1"] if "OLD_TWTOK" in os.environ else []
    rounds = [[measure(job, path) for job in ("twtok -j 1", bare, *old)] for _ in range(3)]
    (ours, peak), (limit, _), *others = (min(runs) for runs in zip(*rounds, strict=True))
    return (
        f"{path.stat().st_size / 1e6:.0f} MB in {ours:.2f} s and {peak // 1024} MB of memory; "
        f"{bare} takes {limit / ours:.2f} of that"
        + "".join(
            "; the old twtok refuses it"
            if math.isnan(time)
            else f"; {time / ours:.1f} times as fast as the old twtok"
            for time, _ in others
        )
    )


def main(corpora: Path, work: Path) -> None:
    names = os.environ.get("FORMATS") or (
        "raw-tweets.jsonl raw-tweets.jsonl.gz tweets.txt tweets.csv tweets.jsonl reviews.csv "
        "reviews.csv.bz2 reviews.csv.xz reviews.json reviews.xlsx reddit.jsonl reddit.jsonl.zst"
    )
    for name in names.split():
        for count in (POSTS, 10 * POSTS):
            path = work / f"formats-{count}" / name
            path.parent.mkdir(exist_ok=True)
            if not path.exists():
                make_input(path, corpora, count)
            print(f"{name}, {count} posts: {compare(path)}", flush=True)


if __name__ == "__main__":
    main(*arguments(__doc__))

#!/usr/bin/env python3
"""The whole pipe beside zcat, twtok beside jq, and how threads, start-up and more input tell.

usage: pipe.py CORPORA WORK

The programs, jq and GNU time must be on PATH.
"""

from functools import partial
from pathlib import Path

from formats import make_input
from inputs import drug_tweets, general_dump
from timing import arguments, interleave, seconds, shell

STAGES = ("twtok", "adrfilter", "adrner", "adrrel")
PIPE = 'twtok "$1" | adrfilter | adrner | adrrel >/dev/null'
EARLY_PIPE = PIPE.replace("twtok", "twtok --require-drug")


def time_dump(dump: Path, work: Path) -> None:
    commands = ('zcat "$1" >/dev/null', PIPE, EARLY_PIPE)
    peer, ours, early = interleave(*(partial(shell, command, dump) for command in commands))
    print(f"{dump.name}: the pipe is {peer / ours:.2f} times as fast as zcat")
    print(f"  with twtok --require-drug, {peer / early:.2f} times")
    raw = work / "raw.jsonl"
    shell('head -c 100000000 <(zcat "$1") | sed \\$d >"$2"', dump, raw)
    peer, ours = interleave(
        partial(shell, """jq -c '{id_str,text}' "$1" >/dev/null""", raw),
        partial(shell, 'twtok -j 1 "$1" >/dev/null', raw),
    )
    print(f"{dump.name}, unpacked: twtok is {peer / ours:.1f} times as fast as jq")


def time_reddit(corpora: Path, work: Path) -> None:
    dump = work / "reddit.jsonl.zst"
    if not dump.exists():
        make_input(dump, corpora, 100_000)
    commands = ('zstd -dc "$1" >/dev/null', PIPE, EARLY_PIPE)
    bare, ours, early = interleave(*(partial(shell, job, dump) for job in commands), runs=3)
    print(f"{dump.name}: the pipe takes {ours:.1f} s, {ours / bare:.1f} times as long as zstd")
    print(f"  with twtok --require-drug, {early / bare:.1f} times")


def time_threads(tweets: Path, work: Path) -> None:
    shell('for _ in {1..10}; do twtok "$1"; done >"$2/many"', tweets, work)
    command = 'adrner -j "$2" "$1/many" >/dev/null'
    one, two = interleave(*(partial(shell, command, work, count) for count in "12"))
    print(f"adrner is {one / two:.2f} times as fast with two threads")


def time_one_post(work: Path) -> None:
    # No dictionary has this reaction, so the coder must start too.
    (work / "one").write_text("Seroquel is making my whole head buzz like a fridge\n")
    (time,) = interleave(partial(shell, PIPE, work / "one"), runs=15)
    print(f"one post takes {1000 * time:.0f} ms")


def show_growth(path: Path, copies: int, work: Path) -> None:
    timed = " | ".join(f'command time -f %M -o "$2/{stage}.kb" {stage}' for stage in STAGES)
    command = f'for _ in $(seq {copies}); do cat "$1"; done | {timed} >/dev/null'
    time = seconds(partial(shell, command, path, work))
    peaks = (f"{stage} {int((work / f'{stage}.kb').read_text()) // 1024}" for stage in STAGES)
    print(f"{copies} x {path.name}: {time:.1f} s; MB: {', '.join(peaks)}")


def main(corpora: Path, work: Path) -> None:
    dumps, tweets = (
        [general_dump(corpora, work, size) for size in (2, 6)],
        drug_tweets(corpora, work),
    )
    for dump in dumps:
        time_dump(dump, work)
    time_reddit(corpora, work)
    time_threads(tweets, work)
    time_one_post(work)
    for path, copies in ((dumps[0], 1), (dumps[0], 10), (tweets, 5), (tweets, 50)):
        show_growth(path, copies, work)


if __name__ == "__main__":
    main(*arguments(__doc__))

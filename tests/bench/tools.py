#!/usr/bin/env python3
"""The time and memory of adreval and adrconv, as ratios to jq passing over the same files once.

usage: tools.py CORPORA WORK

The programs, jq and GNU time must be on PATH.
"""

from pathlib import Path

from timing import arguments, shell


def cost(command: str, work: Path) -> tuple[float, float]:
    """The CPU seconds and the megabytes of a command that runs in WORK."""
    shell(f'cd "$1" && command time -f "%U %S %M" -o cost {command} >/dev/null', work)
    user, system, kilobytes = map(float, (work / "cost").read_text().split())
    return user + system, kilobytes / 1024


def compare(command: str, files: str, work: Path) -> None:
    seconds, megabytes = cost(f"{command} {files}", work)
    peer, _ = cost(f"jq empty {files}", work)
    print(f"  {command}: {seconds:.2f} s of CPU, {seconds / peer:.2f} of jq's, {megabytes:.0f} MB")


def repeat(name: str, copies: int, work: Path) -> None:
    """Each copy of a post gets an id of its own."""
    program = f'range({copies}) as $copy | .id += "-\\($copy)"'
    shell('jq -c "$1" "$2.once" >"$2"', program, work / name)


def main(corpora: Path, work: Path) -> None:
    shell('head -n 4000 "$1/reviews.train.jsonl" >"$2/gold.once"', corpora, work)
    for name, profile in (("first", "default"), ("second", "webradr")):
        pipe = " | ".join(f"{stage} -c {profile}" for stage in ("adrfilter", "adrner", "adrrel"))
        shell(f'cd "$1" && twtok gold.once | {pipe} >{name}.once', work)
    for copies in (3, 25):
        print(f"{copies * 4000} reviews")
        for name in ("gold", "first", "second"):
            repeat(name, copies, work)
        compare("adreval --compare", "gold first second", work)
        compare("adreval --compare --bootstrap 2000", "gold first second", work)
        compare("adrconv --to conll", "gold", work)


if __name__ == "__main__":
    main(*arguments(__doc__))

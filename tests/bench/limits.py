#!/usr/bin/env python3
"""What a large dictionary costs at start-up, and how time and memory grow with a post or an array.

usage: limits.py WORK

It makes its own inputs. The programs and GNU time must be on PATH.
"""

import random
from functools import partial
from pathlib import Path

from timing import arguments, interleave, shell

NAMES, NAMES_TO_A_CONCEPT = 500_000, 10
CASES = (
    "Zoloft gave me a rash. Prozac gave me nausea. Paxil made me dizzy. Lipitor gave me cramps. "
)


def write_dictionary(path: Path, concept_column: str, most_words: int) -> None:
    rng = random.Random(1)
    syllables = [consonant + vowel for consonant in "bcdfglmnprstvxz" for vowel in "aeiou"]

    def word() -> str:
        return "".join(rng.choices(syllables, k=rng.randint(3, 5)))

    with path.open("w") as file:
        file.write(f"{concept_column}\tname\n")
        for _ in range(NAMES // NAMES_TO_A_CONCEPT):
            concept = word()
            for _ in range(NAMES_TO_A_CONCEPT):
                name = " ".join(word() for _ in range(rng.randint(1, most_words)))
                file.write(f"{concept}\t{name}\n")


def time_dictionaries(work: Path) -> None:
    for key, column, most_words in (("drugs", "substance", 2), ("events", "term", 4)):
        path = work / f"{key}.tsv"
        write_dictionary(path, column, most_words)
        for stage in ("adrfilter", "adrner"):
            without, loaded = interleave(
                partial(shell, f"{stage} </dev/null"),
                partial(shell, f'{stage} -s terms.{key}="$1" </dev/null', path),
                runs=9,
            )
            print(f"{NAMES} names of {key} cost {stage} {loaded - without:.2f} s")


def cost(source: str, command: str, work: Path) -> str:
    shell(f'{source} | command time -f "%U %S %M" -o "$1" {command} >/dev/null', work / "cost")
    user, system, kilobytes = map(float, (work / "cost").read_text().split())
    return f"{user + system:.2f} s of CPU, {kilobytes / 1024:.0f} MB"


def main(work: Path) -> None:
    time_dictionaries(work)
    for size in (40_000, 400_000):
        (work / "post").write_text(CASES * (size // len(CASES)))
        pipe = "sh -c 'adrfilter | adrner | adrrel'"
        print(f"a post of {size} characters: {cost(f'twtok {work}/post', pipe, work)}")
    item = f'{{"text":"hello","rest":"{"x" * 1974}"}},'
    for count in (200_000, 2_000_000):
        array = f"{{ echo [; head -n {count} < <(yes '{item}'); echo ]; }} | tr -d '\\n'"
        print(f"a JSON array of {count * len(item) / 1e9:.1f} GB: {cost(array, 'twtok', work)}")


if __name__ == "__main__":
    main(*arguments(__doc__))

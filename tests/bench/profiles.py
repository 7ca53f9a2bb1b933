#!/usr/bin/env python3
"""The pipe of each profile beside that of another build, on tweets, reviews and Reddit posts.

usage: profiles.py CORPORA OTHER WORK

OTHER is the other build's folder of programs, such as 0.1.0's; its base models must be in the cache
too. Times are of CPU, start-up included. Ours must be on PATH.
"""

import resource
from pathlib import Path

from timing import arguments, shell

PIPE = 'twtok "$2" | adrfilter | adrner | adrrel >/dev/null'


def cpu_seconds(profile: str, posts: Path, programs: Path | None = None) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    path = 'PATH="$3:$PATH"; ' if programs else ""
    shell(f'{path}export ADRPIPE_CONFIG="$1"; {PIPE}', profile, posts, programs or "")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(corpora: Path, other: Path, work: Path) -> None:
    (work / "one").write_text("Seroquel is making my whole head buzz like a fridge\n")
    for programs in (None, other):  # The first run fills the cache of names' vectors.
        cpu_seconds("accurate", work / "one", programs)
    for name, count in (("drug-tweets", 600), ("reviews", 600), ("reddit", 600)):
        times = []
        for size in (count, 10 * count):
            command = 'head -n "$3" <(gzip -dc "$1/unlabelled-$2.jsonl.gz") >"$4"'
            shell(command, corpora, name, str(size), work / name)
            times.append(cpu_seconds("default", work / name))
        ratio = cpu_seconds("default", work / name, other) / times[1]
        print(
            f"default, {name}: {times[0]:.2f} s for {count} posts, {times[1]:.2f} s for ten times"
        )
        print(f"  {ratio:.2f} times as fast as the other build")
    posts = work / "reddit.test"  # All of it would take 0.1.0 half an hour with AVX2.
    shell("""awk 'NR % 5 == 0' "$1/reddit.test.jsonl" >"$2" """, corpora, posts)
    ours, theirs = (cpu_seconds("accurate", posts, programs) for programs in (None, other))
    print(f"accurate, a fifth of reddit.test: {ours:.1f} s")
    print(f"  {theirs / ours:.1f} times as fast as the other build")


if __name__ == "__main__":
    main(*arguments(__doc__))

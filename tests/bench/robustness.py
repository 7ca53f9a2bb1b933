#!/usr/bin/env python3
"""The share of smm4h.dev's reports whose verdict survives a change that should not matter.

usage: robustness.py CORPORA WORK

It counts the reports that the pipe flags or misses both before and after, and then only those
that it flagged before. ADRPIPE_CONFIG chooses the profile. The programs must be on PATH.
"""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from timing import arguments, shell

DRUGS = [
    "Ozempic",
    "metformin",
    "Eliquis",
    "sertraline",
    "Keppra",
    "lisinopril",
    "Dupixent",
    "omeprazole",
]
Record = dict[str, Any]


def swap_drugs(post: Record, rng: random.Random) -> str:
    substances = list(dict.fromkeys(drug["substance"] for drug in post["drugs"]))
    names, text = rng.sample(DRUGS, len(DRUGS)), str(post["text"])
    for drug in reversed(post["drugs"]):
        name = names[substances.index(drug["substance"]) % len(names)]
        text = (
            text[: drug["start"]] + "#" * drug["text"].startswith("#") + name + text[drug["end"] :]
        )
    return text


CHANGES: dict[str, Callable[[Record, random.Random], str]] = {
    "another drug": swap_drugs,
    "another case": lambda post, rng: rng.choice((str.upper, str.title))(post["text"]),
    "an emoji": lambda post, rng: f"{post['text']} {rng.choice('😂😩🙃💊😭👍🤢❤')}",
    "a handle": lambda post, rng: f"@name{rng.randrange(99)} {post['text']}",
    "a link": lambda post, rng: f"{post['text']} https://t.co/{rng.getrandbits(40):x}",
}


def flagged(texts: list[str], work: Path) -> set[str]:
    lines = (
        json.dumps({"id": str(i), "text": text, "gold": {}}) + "\n" for i, text in enumerate(texts)
    )
    (work / "changed").write_text("".join(lines))
    return set(shell('twtok "$1/changed" | adrfilter | adrner | adrrel | jq -r .id', work).split())


def main(corpora: Path, work: Path) -> None:
    command = """jq -c 'select(.gold.ae)' "$1/smm4h.dev.jsonl" | adrner -s adrner.engines="""
    posts = [json.loads(line) for line in shell(command, corpora).split("\n")[:-1]]
    before, rng = flagged([post["text"] for post in posts], work), random.Random(1)
    for name, change in CHANGES.items():
        after = flagged([change(post, rng) for post in posts], work)
        same, kept = 1 - len(before ^ after) / len(posts), len(before & after) / len(before)
        print(
            f"{name}: {same:.1%} of {len(posts)} alike; {kept:.1%} of {len(before)} still flagged"
        )


if __name__ == "__main__":
    main(*arguments(__doc__))

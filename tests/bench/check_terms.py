#!/usr/bin/env python3
"""Check the starter dictionaries against openly published term lists.

usage: check_terms.py LISTS

LISTS holds drugs-*.tsv.gz (columns name, substance) and events-*.tsv.gz (term, pt_name).
Each listed name goes through twtok and adrner, which must be on PATH. Where they find the
whole name and every list that has it gives another answer, the name is printed.
"""

import csv
import gzip
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

DRUG_LISTS = ("fda", "ema", "drugbank", "nhs", "mesh", "wikipedia")
EVENT_LISTS = ("spl", "ctcae", "sider", "oae")


def listed(paths: list[Path], name: str, answer: str) -> dict[str, set[str]]:
    answers = defaultdict(set)
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                if row[answer]:
                    answers[row[name].lower()].add(row[answer].lower())
    return answers


def ours(names: list[str], mentions: str, key: str) -> dict[str, str]:
    records = subprocess.run(
        ["adrner", "-s", "terms.misspellings=false", "-s", "adrner.engines=dictionary"],
        input="".join(json.dumps({"text": name}) + "\n" for name in names).encode(),
        check=True,
        stdout=subprocess.PIPE,
    ).stdout
    return {
        post["text"]: mention[key].lower()
        for post in map(json.loads, records.splitlines())
        for mention in post[mentions]
        if mention["text"] == post["text"]
    }


def same_substance(found: str, answer: str) -> bool:
    """Lists differ on salts, and often give one substance of a combination."""
    return any(a in b or b in a for a in found.split("|") for b in answer.split("|"))


def main(folder: Path) -> None:
    drugs = listed([folder / f"drugs-{name}.tsv.gz" for name in DRUG_LISTS], "name", "substance")
    found = ours(list(drugs), "drugs", "substance")
    wrong = [n for n, s in found.items() if not any(same_substance(s, a) for a in drugs[n])]
    for name in wrong:
        print("drug", name, found[name], "; ".join(sorted(drugs[name])), sep="\t")
    print(f"drugs: {len(found) - len(wrong)} of {len(found)} shared names agree", file=sys.stderr)

    events = listed([folder / f"events-{name}.tsv.gz" for name in EVENT_LISTS], "term", "pt_name")
    found = ours(list(events), "events", "term")
    wrong = [name for name, term in found.items() if term not in events[name]]
    for name in wrong:
        print("event", name, found[name], "; ".join(sorted(events[name])), sep="\t")
    print(f"events: {len(found) - len(wrong)} of {len(found)} shared names agree", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

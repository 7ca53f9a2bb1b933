#!/usr/bin/env python3
"""Feed the drug reviews through adrbatch as monthly dumps, and check the strongest signals.

usage: reviews.py CORPORA LISTS WORK

LISTS holds known-adrs.tsv.gz and known-indications.tsv.gz. The programs must be on PATH.
"""

import csv
import gzip
import json
import random
import re
from collections import defaultdict
from pathlib import Path

from timing import arguments, shell

LACK_OF_EFFECT = re.compile("ineffective|therapeutic .*(effect|response)|treatment failure")
Pair = tuple[str, str]


def read_pairs(path: Path) -> set[Pair]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {(row["substance"], row["pt_name"].lower()) for row in rows}


def write_dumps(corpus: Path, folder: Path) -> None:
    by_month = defaultdict(list)
    with gzip.open(corpus, "rt", encoding="utf-8") as file:
        for line in file:
            by_month[json.loads(line)["created_at"][:7]].append(line)
    folder.mkdir(parents=True)
    for month, lines in by_month.items():
        (folder / f"{month}.jsonl").write_text("".join(lines), encoding="utf-8")


def shuffle_drugs(cases: Path, shuffled: Path) -> None:
    """Each case keeps its events, and takes the substances of another."""
    records = [json.loads(line) for line in cases.read_text(encoding="utf-8").split("\n")[:-1]]
    paired = [{r["drugs"][pair["drug"]]["substance"] for pair in r["relations"]} for r in records]
    random.Random(1).shuffle(paired)
    with shuffled.open("w", encoding="utf-8") as file:
        for record, substances in zip(records, paired, strict=True):
            record["drugs"] = [{"substance": "|".join(sorted(substances))}]
            record["relations"] = [pair | {"drug": 0} for pair in record["relations"]]
            print(json.dumps(record), file=file)


def strongest(cases: Path, substances: set[str]) -> list[Pair]:
    rows = map(json.loads, shell('adrsignal "$1"', cases).splitlines())
    pairs = [(row["substance"], row["term"].lower()) for row in rows if row["a"] >= 3]
    return [p for p in pairs if p[0] in substances and not LACK_OF_EFFECT.search(p[1])][:100]


def main(corpora: Path, lists: Path, work: Path) -> None:
    reactions = read_pairs(lists / "known-adrs.tsv.gz")
    indications = read_pairs(lists / "known-indications.tsv.gz")
    substances = {substance for substance, _ in reactions}
    if not (work / "in").exists():
        write_dumps(corpora / "unlabelled-reviews.jsonl.gz", work / "in")
    shell('adrbatch --redo --field drug=drug -s adrbatch.stale_days=0 "$1/in" "$1/out"', work)
    count = shell('zcat "$1"/out/cases/*.jsonl.gz | adruniq | tee "$1/cases" | wc -l', work)
    print(count.strip(), "cases")
    shuffle_drugs(work / "cases", work / "shuffled")
    for name in ("shuffled", "cases"):
        pairs = strongest(work / name, substances)
        known, treated = (len(set(pairs) & listed) for listed in (reactions, indications))
        print(f"{name}: of {len(pairs)}, {known} known reactions, {treated} known indications")
    for pair in pairs:
        if pair not in reactions or pair in indications:
            kinds = "indication" * (pair in indications), "known" * (pair in reactions)
            print(*pair, *kinds, sep="\t")


if __name__ == "__main__":
    main(*arguments(__doc__))

#!/usr/bin/env python3
"""Feed the drug reviews through adrbatch as monthly dumps, and check the signals.

usage: reviews.py CORPORA LISTS WORK

It looks the strongest signals up in SIDER, and gives the AUC on three reference sets. LISTS holds
known-adrs, known-indications and reference-*, each as .tsv.gz. The programs must be on PATH.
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
# OMOP and EU-ADR define their events by diagnosis codes. These patterns choose our terms for them.
EVENTS = {
    "Anaphylaxis #1": "^anaphyla",
    "Cardiac Valve Fibrosis #1": "(cardiac|heart|mitral|aortic|tricuspid) valve",
    "HOI Upper GI #3": "(gastr|duoden|peptic|oesophag).*(haemorrhage|ulcer)|haematemesis|melaena",
    "Leukopenia Including Neutropenia and Agranulocytosis": (
        "(leuko|neutro|granulocyto)penia|agranulocytosis|(white blood cell|neutrophil) count decr"
    ),
    "OMOP Acute Liver Failure 1": (
        "(liver|hepat).*(injury|failure|toxicity|necrosis|increased|abnormal|disorder)|^jaundice$"
        "|^hepatitis( acute| toxic)?$|transaminases incr|aminotransferase incr"
    ),
    "OMOP Acute Renal Failure 1": (
        "kidney injury|renal (failure|impairment|injury|disorder|tubular necrosis)|creatinine incr"
        "|filtration rate decr|^anuria|^oliguria|nephropathy toxic"
    ),
    "OMOP Acute myocardial Infarction 1": "myocardial infarction|acute coronary syndrome",
    "OMOP Aplastic Anemia 1": "aplastic anaemia|pancytopenia|bone marrow failure",
    "Rhabdomyolysis #1": "rhabdomyolysis|myoglobin|creatine phosphokinase incr",
    "Stevens-Johnson Syndrome #1": "stevens-johnson|toxic epidermal|erythema multiforme",
}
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
            record["events"] = [event | {"treated_by": []} for event in record["events"]]
            record["relations"] = [pair | {"drug": 0} for pair in record["relations"]]
            print(json.dumps(record), file=file)


def strongest(cases: Path, substances: set[str]) -> list[Pair]:
    rows = map(json.loads, shell('adrsignal "$1"', cases).splitlines())
    pairs = [(row["substance"], row["term"].lower()) for row in rows if row["a"] >= 3]
    return [p for p in pairs if p[0] in substances and not LACK_OF_EFFECT.search(p[1])][:100]


def score_references(lists: Path, work: Path) -> None:
    lines = (Path(__file__).parents[2] / "conf/terms/events.tsv").read_text(encoding="utf-8")
    terms = [line.split("\t")[0] for line in lines.splitlines() if not line.startswith("#")]
    rows = [f"{t}\t{e}\n" for e in EVENTS for t in terms if re.search(EVENTS[e], t.lower())]
    (work / "events.tsv").write_text("term\tgroup\n" + "".join(rows), encoding="utf-8")
    for name in ("omop", "euadr", "harpaz"):
        own = lists / f"reference-{name}-events.tsv.gz"
        groups = own if own.exists() else work / "events.tsv"
        command = 'adrsignal --groups "$1" --reference "$2" "$3"'
        for row in shell(
            command, groups, lists / f"reference-{name}.tsv.gz", work / "cases"
        ).split():
            print(name, row)


def main(corpora: Path, lists: Path, work: Path) -> None:
    reactions = read_pairs(lists / "known-adrs.tsv.gz")
    indications = read_pairs(lists / "known-indications.tsv.gz")
    substances = {substance for substance, _ in reactions}
    if not (work / "in").exists():
        write_dumps(corpora / "unlabelled-reviews.jsonl.gz", work / "in")
    shell('adrbatch --redo --field drug=drug -s adrbatch.stale_days=0 "$1/in" "$1/out"', work)
    count = shell('zcat "$1"/out/cases/*.jsonl.gz | adruniq | tee "$1/cases" | wc -l', work)
    print(count.strip(), "cases")
    score_references(lists, work)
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

#!/usr/bin/env python3
"""The CRF beside CRFsuite: 25 parts of speech, like features, and the same steps of L-BFGS.

usage: crf.py OPEN WORK

The peer's features are made beforehand. Ours count, and adrner's other work is taken off. It needs
python-crfsuite, and the programs on PATH.
"""

import json
from functools import partial
from pathlib import Path

import pycrfsuite
from timing import arguments, interleave, shell

STEPS, COPIES = 50, 10


def features(words: list[str]) -> pycrfsuite.ItemSequence:
    padded = ["", *words, ""]
    return pycrfsuite.ItemSequence(
        [
            f"w {word}",
            f"k {word[0].isalpha()}",
            f"< {left}",
            f"> {right}",
            f"<< {left} {word}",
            f">> {word} {right}",
            "c",
            "<c",
            ">c",
        ]
        + [
            f"{end} {part}"
            for size in range(1, min(len(word), 4) + 1)
            for end, part in (("p", word[:size]), ("s", word[-size:]))
        ]
        for left, word, right in zip(padded, words, padded[2:], strict=False)
    )


def main(open_data: Path, work: Path) -> None:
    shell('adrconv --pos "$1"/open/ark-pos.train.conll >"$2/pos"', open_data, work)
    shell(f"""jq -c 'range({COPIES}) as $_ | del(.gold)' "$1/pos" >"$1/untagged" """, work)
    trainer, posts = (
        pycrfsuite.Trainer(params={"c2": 0.3, "max_iterations": STEPS}, verbose=False),
        [],
    )
    for record in map(json.loads, (work / "pos").read_text("utf-8").split("\n")[:-1]):
        posts.append(features([record["text"][a:b].lower() for a, b in record["tokens"]]))
        trainer.append(posts[-1], record["gold"]["pos"])

    def adrner(options: str) -> partial[str]:
        return partial(shell, f"adrner -j 1 {options} >/dev/null", work)

    train = (
        '-s adrner.engines=pos -s adrner.crf.clusters=1 -s training.holdout=0 --train "$1" "$1/pos"'
    )
    peer, ours = interleave(
        partial(trainer.train, str(work / "crfsuite")),
        adrner(f"-s adrner.crf.iterations={STEPS} {train}"),
        runs=3,
    )
    print(f"CRF training: {peer / ours:.2f} times CRFsuite")
    tagger = pycrfsuite.Tagger()
    tagger.open(str(work / "crfsuite"))
    peer, ours, rest = interleave(
        lambda: [tagger.tag(post) for post in posts * COPIES],
        adrner('-s adrner.engines=pos --models "$1" "$1/untagged"'),
        adrner('-s adrner.engines= "$1/untagged"'),
    )
    print(f"CRF tagging: {peer / (ours - rest):.2f} times CRFsuite")


if __name__ == "__main__":
    main(*arguments(__doc__))

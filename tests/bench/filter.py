#!/usr/bin/env python3
"""adrfilter beside scikit-learn and the fastText program, on drug tweets and one core.

usage: filter.py CORPORA WORK

All three use word pairs and letter n-grams. The programs are timed from start to end, and
scikit-learn once it has the texts in memory. fasttext and the programs must be on PATH.
"""

import json
from functools import partial
from pathlib import Path

from inputs import drug_tweets
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from timing import arguments, interleave, shell


def read(path: Path) -> list[tuple[str, bool]]:
    with path.open(encoding="utf-8") as file:
        return [
            (" ".join(r["text"].lower().split()), r["gold"]["ae"]) for r in map(json.loads, file)
        ]


def main(corpora: Path, work: Path) -> None:
    train, tweets = read(corpora / "smm4h.train.jsonl"), drug_tweets(corpora, work)
    texts = [text for text, _ in read(tweets)]
    words, letters = (
        TfidfVectorizer(ngram_range=(1, 2)),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), min_df=2),
    )
    model = make_pipeline(make_union(words, letters), LogisticRegression(solver="liblinear"))
    model.fit(*zip(*train, strict=True))
    (work / "labelled").write_text(
        "".join(f"__label__{ae} {text}\n" for text, ae in train), "utf-8"
    )
    (work / "texts").write_text("".join(f"{text}\n" for text in texts), "utf-8")
    shape = "-wordNgrams 2 -minn 3 -maxn 5 -dim 10 -bucket 200000 -thread 1 -verbose 0"
    shell(f'fasttext supervised -input "$1/labelled" -output "$1/fasttext" {shape}', work)
    shell('twtok "$1" >"$2/records"', tweets, work)

    sklearn, fasttext, ours = interleave(
        partial(model.predict_proba, texts),
        partial(shell, 'fasttext predict-prob "$1/fasttext.bin" "$1/texts" >/dev/null', work),
        partial(shell, 'adrfilter -j 1 --keep-all "$1/records" >/dev/null', work),
        runs=3,
    )
    print(
        f"adrfilter: {sklearn / ours:.1f} times scikit-learn, {fasttext / ours:.2f} times fastText"
    )


if __name__ == "__main__":
    main(*arguments(__doc__))

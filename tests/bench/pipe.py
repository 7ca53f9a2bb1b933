#!/usr/bin/env python3
"""Time the whole pipe beside zcat, and measure each stage's memory at ten times the input.

usage: pipe.py CORPORA WORK

It writes 1 GB of raw v1.1 JSON to WORK, gzipped: the unlabelled general tweets of CORPORA, with
one in a thousand replaced by a drug tweet. The programs and GNU time must be on PATH.
"""

import gzip
import json
import random
import sys
from functools import partial
from itertools import cycle
from pathlib import Path

from timing import interleave, shell

STAGES = ("twtok", "adrfilter", "adrner", "adrrel")
DUMP_SIZE = 10**9


def texts(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line)["text"] for line in file]


def user(rng: random.Random, bios: list[str]) -> dict[str, object]:
    number, name = rng.getrandbits(31), f"u{rng.getrandbits(40):x}"
    image = f"pbs.twimg.example/profile_images/{rng.getrandbits(60)}/{rng.getrandbits(32):x}.jpg"
    counts = ("followers", "friends", "listed", "favourites", "statuses")
    colours = ("background", "link", "sidebar_border", "sidebar_fill", "text")
    flags = ("protected", "verified", "geo_enabled", "contributors_enabled", "is_translator")
    return {
        "id": number,
        "id_str": str(number),
        "name": name.title(),
        "screen_name": name,
        "description": rng.choice(bios),
        "created_at": f"Tue Jun 14 {rng.randrange(24):02}:{rng.randrange(60):02}:07 +0000 2011",
        **dict.fromkeys(("location", "url", "utc_offset", "time_zone", "lang", "following")),
        **{f"{count}_count": int(rng.lognormvariate(5, 2)) for count in counts},
        **{f"profile_{colour}_color": rng.choice(("C0DEED", "333333")) for colour in colours},
        **{flag: rng.random() < 0.1 for flag in flags},
        "profile_background_image_url": "http://abs.twimg.example/images/themes/theme1/bg.png",
        "profile_image_url": "http://" + image,
        "profile_image_url_https": "https://" + image,
    }


def tweet(rng: random.Random, text: str, bios: list[str]) -> dict[str, object]:
    number = 10**18 + rng.getrandbits(58)
    replies = ("status_id", "status_id_str", "user_id", "user_id_str", "screen_name")
    return {
        "created_at": f"Thu Mar 04 09:{rng.randrange(60):02}:{rng.randrange(60):02} +0000 2021",
        "id": number,
        "id_str": str(number),
        "text": text,
        "source": '<a href="http://twitter.example/download" rel="nofollow">Twitter for iPhone</a>',
        "truncated": False,
        **{f"in_reply_to_{reply}": None for reply in replies},
        "user": user(rng, bios),
        **dict.fromkeys(("geo", "coordinates", "place", "contributors")),
        **dict.fromkeys(("quote_count", "reply_count", "retweet_count", "favorite_count"), 0),
        "entities": {"hashtags": [], "urls": [], "user_mentions": [], "symbols": []},
        **dict.fromkeys(("is_quote_status", "favorited", "retweeted"), False),
        "filter_level": "low",
        "lang": "en",
        "timestamp_ms": str(1614849300000 + rng.getrandbits(20)),
    }


def write_dump(path: Path, size: int, general: list[str], about_drugs: list[str]) -> None:
    rng = random.Random(1)
    aside = path.with_suffix(".partial")
    with gzip.open(aside, "wb", 6) as file:
        for text in cycle(general):
            post = tweet(rng, rng.choice(about_drugs) if rng.random() < 0.001 else text, general)
            if rng.random() < 0.25:
                post = tweet(rng, "RT @user: " + text[:100], general) | {"retweeted_status": post}
            size -= file.write(json.dumps(post, separators=(",", ":")).encode() + b"\n")
            if size <= 0:
                break
    aside.rename(path)


def peak_megabytes(dump: Path, copies: int, work: Path) -> str:
    timed = (f'command time -f %M -o "$2/{stage}.kb" {stage}' for stage in STAGES)
    command = f'for _ in $(seq {copies}); do cat "$1"; done | ' + " | ".join(timed)
    shell(command + " >/dev/null", dump, work)
    peaks = (int((work / f"{stage}.kb").read_text()) / 1024 for stage in STAGES)
    return ", ".join(f"{stage} {peak:.0f} MB" for stage, peak in zip(STAGES, peaks, strict=True))


def main(corpora: Path, work: Path) -> None:
    dump, drug_tweets = work / "general.jsonl.gz", corpora / "unlabelled-drug-tweets.jsonl.gz"
    work.mkdir(parents=True, exist_ok=True)
    if not dump.exists():
        general = texts(corpora / "unlabelled-general-tweets.jsonl.gz")
        write_dump(dump, DUMP_SIZE, general, texts(drug_tweets))

    pipe = 'twtok "$1" | ' + " | ".join(STAGES[1:])
    peer, ours = interleave(
        partial(shell, 'zcat "$1" >/dev/null', dump), partial(shell, pipe + " >/dev/null", dump)
    )
    print(f"zcat {peer:.2f} s, the pipe {ours:.2f} s: {peer / ours:.2f} times as fast")
    for path, copies in ((dump, 1), (dump, 10), (drug_tweets, 10), (drug_tweets, 100)):
        print(f"{copies} x {path.name}: {peak_megabytes(path, copies, work)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))

"""The inputs of the speed benchmarks: the corpora's unlabelled tweets, dressed as raw v1.1 JSON."""

import gzip
import html
import json
import random
from itertools import cycle
from pathlib import Path

DUMP_SIZE = 500 * 10**6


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


def full_tweet(rng: random.Random, text: str, bios: list[str]) -> dict[str, object]:
    """A repost of a quote, each with its author, as most of a sampled stream is."""
    quote = tweet(rng, text, bios) | {"quoted_status": tweet(rng, rng.choice(bios), bios)}
    quote["entities"] = {"user_mentions": [user(rng, bios)]}
    return tweet(rng, "RT @user: " + text[:100], bios) | {"retweeted_status": quote}


def plain_tweet(rng: random.Random, text: str, bios: list[str]) -> dict[str, object]:
    post = tweet(rng, text, bios)
    if rng.random() < 0.25:
        return tweet(rng, "RT @user: " + text[:100], bios) | {"retweeted_status": post}
    return post


def reddit_comment(rng: random.Random, text: str) -> dict[str, object]:
    """With the keys of a comment in Reddit's monthly dumps, in their order."""
    name, thread, time = f"{rng.getrandbits(28):x}", f"{rng.getrandbits(24):x}", rng.getrandbits(24)
    flair = ("background_color", "css_class", "template_id", "text", "text_color")
    unset = ("associated_award", "collapsed_reason", "collapsed_reason_code", "comment_type")
    flags = ("archived", "author_premium", "collapsed", "edited", "is_submitter", "locked")
    comment: dict[str, object] = {
        **dict.fromkeys(f"author_flair_{part}" for part in flair),
        **dict.fromkeys((*unset, "distinguished", "top_awarded_type", "unrepliable_reason")),
        **dict.fromkeys((*flags, "author_patreon_flair", "score_hidden", "stickied"), False),
        **dict.fromkeys(("can_gild", "no_follow", "send_replies"), True),
        **dict.fromkeys(("controversiality", "gilded", "total_awards_received"), 0),
        **{key: [] for key in ("all_awardings", "author_flair_richtext", "treatment_tags")},
        "author": f"u{rng.getrandbits(40):x}",
        "author_created_utc": 1400000000 + rng.getrandbits(27),
        "author_flair_type": "text",
        "author_fullname": f"t2_{rng.getrandbits(28):x}",
        "body": html.escape(text, quote=False),
        "created_utc": 1640000000 + time,
        "gildings": {},
        "id": name,
        "link_id": f"t3_{thread}",
        "name": f"t1_{name}",
        "parent_id": f"t3_{thread}",
        "permalink": f"/r/AskDocs/comments/{thread}/a_question_about_my_dose/{name}/",
        "retrieved_on": 1650000000 + time,
        "score": rng.randint(-2, 40),
        "subreddit": "AskDocs",
        "subreddit_id": "t5_2xtuc",
        "subreddit_name_prefixed": "r/AskDocs",
        "subreddit_type": "public",
    }
    return dict(sorted(comment.items()))


def general_dump(corpora: Path, work: Path, kilobytes: int) -> Path:
    """Records of about 2 or 6 KB, of which one in a thousand names a drug."""
    path = work / f"general-{kilobytes}k.jsonl.gz"
    if path.exists():
        return path
    general = texts(corpora / "unlabelled-general-tweets.jsonl.gz")
    about_drugs = texts(corpora / "unlabelled-drug-tweets.jsonl.gz")
    rng, size, make = random.Random(1), DUMP_SIZE, plain_tweet if kilobytes == 2 else full_tweet
    aside = path.with_suffix(".partial")
    with gzip.open(aside, "wb", 6) as file:
        for text in cycle(general):
            post = make(rng, rng.choice(about_drugs) if rng.random() < 0.001 else text, general)
            size -= file.write(json.dumps(post, separators=(",", ":")).encode() + b"\n")
            if size <= 0:
                break
    aside.rename(path)
    return path


def drug_tweets(corpora: Path, work: Path) -> Path:
    """About 10,000 distinct tweets that name a drug, with ids and an empty gold."""
    path = work / "drug-tweets.jsonl"
    posts = texts(corpora / "unlabelled-drug-tweets.jsonl.gz")
    for name in ("smm4h", "posts"):
        with (corpora / f"{name}.dev.jsonl").open(encoding="utf-8") as file:
            posts += [json.loads(line)["text"] for line in file]
    with path.open("w", encoding="utf-8") as out:
        for number, text in enumerate(dict.fromkeys(posts)):
            print(json.dumps({"id": str(number), "text": text, "gold": {"ae": False}}), file=out)
    return path

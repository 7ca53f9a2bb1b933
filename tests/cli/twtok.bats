#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

@test "v1.1: top-level keys, an exact id, the fullest text, and nothing of the author" {
    twtok >out <<'END'
{"user":{"id":5,"lang":"de","screen_name":"fern"},"id":9007199254740993,"text":"cut…","truncated":true,"extended_tweet":{"full_text":"R&amp;D &amp;lt; &copy"},"created_at":"Wed Dec 31 23:30:00 -0100 2025","lang":"en","quoted_status":{"text":"other"}}
END
    same "$(cat out)" '{"id":"9007199254740993","created_at":"2026-01-01T00:30:00Z","lang":"en","repost":false,"text":"R&D &lt; &copy","tokens":[[0,1],[1,2],[2,3],[4,5],[5,7],[7,8],[9,10],[10,14]]}'
}

@test "v1.1: a repost carries its original's text and id" {
    twtok >out <<'END'
{"id_str":"2","text":"RT @a: cu…","retweeted_status":{"id_str":"1","text":"cu…","extended_tweet":{"full_text":"cut no more"}}}
{"id_str":"3","full_text":"RT @a: typed","retweeted_status":null}
{"id_str":"4","text":"RTX hurts","retweeted":true,"edit_history":{"initial_tweet_id":"1"}}
END
    same "$(pick '[.repost, .repost_of, .edit_of, .text]' <out)" \
        '[true,"1",null,"cut no more"] [true,null,null,"RT @a: typed"] [false,null,"1","RTX hurts"]'
}

@test "v2: pages, streams and flattened posts, in both spellings" {
    twtok >out <<'END'
{"includes":{"tweets":[{"id":"1","text":"lo","note_tweet":{"text":"long"}}]},"data":[{"id":"2","text":"RT @a: l…","referenced_tweets":[{"type":"retweeted","id":"1"}]},{"id":"3","text":"RT @a: gone…","referenced_tweets":[{"type":"retweeted","id":"9"}]},{"id":"4","text":"reply","referenced_tweets":[{"type":"quoted","id":"1"}]}]}
{"data":{"id":"5","text":"sh","note_post":{"text":"short"},"edit_history_post_ids":["4","5"],"created_at":"2025-06-01T10:00:00.000Z"}}
{"id":"6","text":"RT @a: i…","referenced_tweets":[{"type":"retweeted","id":"1","text":"inline"}]}
{"statuses":[{"id":7,"text":"searched"}]}
END
    same "$(pick '[.id, .text, .repost_of // .edit_of]' <out)" \
        '["2","long","1"] ["3","RT @a: gone…","9"] ["4","reply",null] ["5","short","4"] ["6","inline","1"] ["7","searched",null]'
}

@test "notices are counted in silence; an unknown object is not" {
    run -0 twtok --stats stats <<'END'
{"scrub_geo":{"user_id":1}}
{"limit":{"track":4}}
{"meta":{"result_count":0}}
{"data":[{"id":"1","username":"fern"},{"tweet_count":3}]}
END
    same "$output$(pick .dropped <stats)" '{"not_a_post":5}'
    run -1 twtok <<<'{"id":"1","said":"a private matter"}'
    same "${lines[0]}" 'twtok: standard input:1: no post here: the JSON has no known shape; --field text=PATH says where the text is'
}

@test "times become UTC, and one without a zone is unknown" {
    for time in 2024-03-01T01:00:00.123+02:00 '2024-03-01 01:00:00Z' 2024-03-01T01:00:00 \
        2023-02-29T01:00:00Z; do
        echo "{\"text\":\"a\",\"created_at\":\"$time\"}"
    done | twtok >out
    same "$(pick .created_at <out)" '"2024-02-29T23:00:00Z" "2024-03-01T01:00:00Z" null null'
}

@test "a post without a usable id gets one from its time and text" {
    twtok >out <<'END'
{"text":"same"}
{"id":"NA","text":"same"}
{"id":"","text":"same","created_at":"2024-03-01T01:00:00Z"}
{"text":"other"}
END
    same "$(jq -sc 'map(.id) | [all(test("^made-[0-9a-f]{16}$")), .[0] == .[1], (unique | length)]' out)" \
        '[true,true,3]'
}

@test "plain text is one post a line, and is not decoded" {
    printf '\xef\xbb\xbf{sigh} a &amp; b\r\n\r\n[1] "quoted"' | twtok >out
    same "$(pick .text <out)" '"{sigh} a &amp; b" "[1] \"quoted\""'
    same "$(printf 'old\rMac\r' | twtok | pick .text)" '"old" "Mac"'
}

@test "a dump that starts in mid-object, or after chatter, is still a dump" {
    run -3 --separate-stderr twtok < <(printf '%s\n' 'ame":"fern"}}' '{"id":1,"text":"a"}' 'rubbish')
    same "$(pick .text <<<"$output")" '"a"'
    same "$(posts '# saved today' '{"text":"a","user":{"name":"fern"}}' '{"text":"b","user":{"name":"oak"}}' | pick .text)" '"a" "b"'
    same "$(posts 1 2 3 4 5 '{"text":"a","user":{"name":"fern"}}' | pick .text)" '"1" "2" "3" "4" "5" "a"'
}

@test "records pass through unchanged" {
    pipe "$sample" >cases
    twtok cases | cmp - cases
    echo '{"text":"&amp;lt;"}' | twtok >once
    twtok once | cmp - once
}

@test "gold is dropped unless kept, and its text is never decoded" {
    echo '{"id":1,"text":"a &amp; b","gold":{"ae":true},"site":"x","other":1}' >in
    same "$(twtok in | pick '[.text, .gold, .site]')" '["a &amp; b",null,null]'
    same "$(twtok --keep gold --keep site in | pick '[.gold.ae, .site, .other]')" '[true,"x",null]'
}



# bats test_tags=slow
@test "hostile text is tokenised without blowing up" {
    for piece in a. a@ '(' :- '1,' a- _ www. "a'" '🇬' '́'; do
        repeat 200000 "$piece"
        echo
    done | twtok --format text | adrner | adrrel --keep-all | wc -l >count
    same "$(cat count)" 11
}

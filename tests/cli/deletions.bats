#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# Posts that are deleted, edited or private.
load common

deleted_between() {
    printf '%s\n' '{"id_str":"1","text":"Zoloft gave me a rash"}' '{"delete":{"status":{"id_str":"7"}}}' \
        '{"id_str":"2","text":"Prozac gave me a rash"}'
}

@test "the stages pass a deletion on, unchanged and in its place" {
    deleted_between | twtok | twtok | adrfilter | adrner | adrrel >out
    same "$(pick .id <out) $(sed -n 2p out)" '"1" "7" "2" {"id":"7","deleted":true,"text":""}'
}

@test "each way of stating a deletion gives a deletion record" {
    twtok >out <<'END'
{"data":{"delete":{"tweet":{"id":"1"}}}}
{"did":"d","kind":"commit","commit":{"operation":"delete","collection":"app.bsky.feed.post","rkey":"2"}}
{"id":"3","body":"a","created_utc":1,"_meta":{"was_deleted_later":true}}
{"stream":["public"],"event":"delete","payload":"4"}
{"id":"5","comment":"a","isDeleted":true}
data: 111111111111111116
END
    same "$(pick 'select(.deleted) | .id' <out)" '"1" "at://d/app.bsky.feed.post/2" "t1_3" "4" "5" "111111111111111116"'
}

@test "private messages and protected accounts are dropped" {
    twtok --stats stats >out <<'END'
{"data":[{"id":"1","dm_conversation_id":"1-2","text":"a"}]}
{"kind":"t4","data":{"id":"2","body":"a","created_utc":1}}
{"id_str":"3","text":"a","user":{"protected":true}}
{"data":[{"id":"4","text":"a","author_id":"9","conversation_id":"4"},{"id":"5","text":"b","author_id":"8"}],"includes":{"users":[{"id":"9","protected":true}]}}
{"id":"6","text":"a","authorMeta":{"privateAccount":true}}
{"is_private":true,"posts":[{"text":"a"}]}
{"id":"7","text":"a","visibility":"direct"}
{"data":[{"id":"8","text":"a","author_id":"9"}],"includes":{"users":[{"id":"9","protected":true}]}}
END
    same "$(pick .text <out) $(pick .dropped <stats)" '"b" {"private":8}'
    same "$(printf 'text,user.protected\na,True\nb,False\n' | twtok | pick .text)" '"b"'
}

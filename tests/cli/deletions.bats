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

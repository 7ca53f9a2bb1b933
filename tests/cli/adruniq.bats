#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

long='after three weeks on this tablet my skin has come out in an angry rash that will not settle down'

# usage: post ID DAY TEXT [JSON]
post() {
    case_of "$1" "$2" "${substance-zorpine}" "${term-Rash}" "${@:3}"
}

everything() {
    post 1 01 'short one'
    post 1 01 'short one'
    post 1 02 'another sheet, the same row'
    post 2 03 'short one'
    post 11 05 'first go' '{"repost":true,"repost_of":"10"}'
    post 13 04 'third go' '{"edit_of":"10"}'
    post 10 04 'first go'
    post 12 04 'second go' '{"edit_of":"10"}'
    post 21 07 'RT @fern: typed out' '{"repost":true}'
    post 20 06 'Typed out'
    post 31 09 "@oak ${long^^} https://a.example/1"
    post 30 08 "$long"
    post 32 09 "$long today"
    post 33 09 "RT @fern: ${long:0:70}…" '{"repost":true}'
    substance=blimamide post 34 09 "$long"
    term=Acne post 35 09 "${long/rash/acne}"
    post https://a.example/7 10 'toot'
    post https://a.example/7 10 'toot, mended'
    post 41 11 'only reposts' '{"repost":true,"repost_of":"40"}'
    post 42 12 'only reposts' '{"repost":true,"repost_of":"40"}'
}

@test "repeats collapse to the original in its latest edit, and other posts stay" {
    everything | adruniq --stats stats >out
    same "$(pick '[.id, .count]' <out)" \
        '["1",2] ["1",1] ["2",1] ["13",4] ["20",2] ["30",4] ["34",1] ["35",1] ["https://a.example/7",2] ["41",2]'
    has "$(cat out)" 'toot, mended'
    same "$(pick '[.read, .written, .dropped.repeat]' <stats)" '[20,10,10]'
    adruniq out | cmp - out
}

@test "a deleted post takes its edits and reposts, and a deleted repost only itself" {
    printf '\xef\xbb\xbfid\r\n12\r\n20\r\n33\r\n40\r\n' >deleted
    same "$(everything | adruniq --suppress deleted | pick .id)" '"1" "1" "2" "30" "34" "35" "https://a.example/7"'
    same "$(everything | adruniq --suppress deleted --list-suppressed | sort -n | paste -sd ' ')" '10 11 12 13 20 21 33 41 42'
    run -2 adruniq --suppress <(echo 1.3674E+18)
}

@test "a list of deleted posts is read as people write it, or refused" {
    { post 1 01 one && post t1_abc12 01 two && post 3 01 three; } >posts
    for list in '1,2025-01-01\nabc12,2025-01-02' '1,\nabc12,' '# gone, id\n1 # deleted, 2025\nt1_abc12\t# too' \
        'Tweet ID,when\n1,today\nabc12' 'Deleted posts\nwhen;id;Post ID\rtoday;3;1\rtoday;3;abc12' \
        '1.0\nid,why\nabc12,"a\n3"' 'https://x.com/fern/status/1?s=20\n"abc12"'; do
        same "$(adruniq --suppress <(printf '%b' "$list") posts | pick .id)" '"3"'
    done
    for list in 1,3 '1 3' 2025-01-01,1 2025-01-01 when,which '{"id":"1"}' ',1' '#REF!' '#N/A,today' '#1' https://bsky.app/profile/fern/post/1 https://a.example/@fern/1; do
        run -2 adruniq --suppress <(echo "$list") posts
        has "$output" ':1: '
    done
}

@test "an id that names different posts is refused, and a key names one" {
    for options in '' --keep-repeats; do
        run -2 adruniq $options --suppress <(echo 1) < <(everything)
        has "$output" 'names different posts'
    done
    grep -o 'post-[0-9a-f]* (2025-01-02' <<<"$output" | cut -d ' ' -f 1 >deleted
    same "$(everything | adruniq --suppress deleted | pick 'select(.id == "1").text')" '"short one"'
    same "$(everything | adruniq --keep-repeats --list-suppressed --suppress deleted)" 1
}

@test "a deleted post's trace takes later reposts, and a rejected edit retracts a case" {
    everything | adruniq --suppress <(echo 20) --trace-suppressed >traces
    run -1 grep -i typed traces
    same "$({ post 51 08 'typed out' && post 50 09 'RT @oak: typed out' '{"repost":true}'; } | adruniq --suppress <(echo 20) - traces | pick '[.id, .count]')" '["51",1]'
    { everything && post 14 04 'no more' '{"edit_of":"10","rejected":["adrrel:no_pair"]}'; } | adruniq >out
    run -1 grep ' go"' out
}

@test "the aggregate-only form has no text or id, and still collapses and suppresses" {
    echo 'a key of sixteen bytes or more' >key
    everything | adruniq --keep-repeats --aggregate key >stored
    run -1 grep -E 'short|tablet|example|fern|"10"|T08' stored
    same "$(adruniq stored | pick .count)" "$(everything | adruniq | pick .count)"
    adruniq stored | adrsignal | cmp - <(everything | adruniq | adrsignal)
    same "$(adruniq --aggregate key --suppress <(echo 12) stored | wc -l)" 9
    echo 'another key of sixteen bytes' >other
    run -1 cmp -s <(everything | adruniq --aggregate other | jq .id) <(everything | adruniq --aggregate key | jq .id)
}

@test "a deletion removes its post, before it or after it, with its edits and reposts" {
    gone() { jq -nc --arg id "$1" '{$id, deleted: true, text: ""}'; }
    { gone 12 && everything && gone 41 && gone 555 && post https://a.example/users/oak/statuses/555 01 gone; } >posts
    adruniq --stats stats posts >out
    same "$(pick .id <out)" '"1" "1" "2" "20" "30" "34" "35" "https://a.example/7" "42"'
    same "$(pick '[.read - .written - (.dropped | add), .dropped.deletion, .dropped.suppressed]' <stats)" '[0,3,6]'
    echo 'a key of sixteen bytes or more' >key
    same "$(adruniq --keep-repeats --aggregate key posts | adruniq | pick .count)" "$(pick .count <out)"
}

@test "the version that was edited last stays, in whatever order they come" {
    toot() { post https://a.example/7 01 "$@"; }
    { toot third '{"edited_at":"2025-01-03T00:00:00Z"}' && toot second '{"edited_at":"2025-01-02T00:00:00Z"}' && toot first; } >posts
    same "$(adruniq posts | pick .text) $(tac posts | adruniq | pick .text)" '"third" "third"'
    toot 'no case' '{"edited_at":"2025-01-04T00:00:00Z"}' | adruniq --trace-versions >trace
    same "$(adruniq trace posts)" ''
}

@test "a text that was corrected under the same id and time replaces the earlier one" {
    { post 5 01 'it gave Ada Quill a rash' && post 5 01 'it gave her a rash' && post 5 02 'it gave him a rash'; } >posts
    same "$(adruniq posts | pick .text)" '"it gave her a rash" "it gave him a rash"'
}

@test "records beyond what memory holds wait in a temporary file" {
    jq -nc 'range(40) | {id: "\(.)", text: "post \(.)", padding: ("x" * 1000000)}' >posts
    same "$(adruniq posts | jq -c '[.id, .padding]' | cksum)" "$(jq -c '[.id, .padding]' posts | cksum)"
    TMPDIR=missing run -1 adruniq posts
    has "$output" 'cannot write a temporary file in missing'
}

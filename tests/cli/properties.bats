#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# What must hold for any input, tried on input that a fixed seed generates.
load common

generate() {
    jq -nr --argjson seed "$1" -f "$BATS_TEST_DIRNAME/generate.jq"
}

@test "our reader agrees with jq on which documents are valid, and on what they say" {
    for seed in 1 2 3; do
        generate $seed >documents
        run -3 --separate-stderr twtok --format json --field escapes=entities --keep extra documents
        jq -Rc 'fromjson? | select(.text | type == "string" and test("[^ \t\r\n]")) | [(.text | gsub("\u0000"; "�")), .extra]' documents >theirs
        jq -c '[.text, .extra]' <<<"$output" | diff - theirs
        [ "$(wc -l <theirs)" -gt 200 ]
        [ "${#stderr_lines[@]}" -gt 20 ]
    done
}

@test "output is valid JSON in UTF-8, every span slices its own text, and twtok twice is twtok" {
    generate 4 | { twtok --keep extra 2>/dev/null || [ $? = 3 ]; } >records
    twtok records | cmp - records
    for engines in dictionary,blstm lexicon,classifiers,pos,crf; do
        adrfilter --keep-all records | adrner --keep-all -s adrner.engines=$engines | adrrel --keep-all | tee out | iconv -f UTF-8 -t UTF-32 >/dev/null
        same "$(jq -sc '[.[] | .text as $text | (.drugs[], .events[]) | select(.start) | $text[.start:.end] == .text] | [all, length > 300]' out)" '[true,true]'
        same "$(jq -s 'all(.[]; .text as $text | .tokens | flatten | . == sort and (last // 0) <= ($text | length))' out)" true
        twtok --keep-all out | cmp - out
    done
}

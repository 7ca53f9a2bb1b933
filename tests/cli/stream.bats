#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# What every filter does with its input and output.
load common

@test "output is the same bytes at any thread count, in input order" {
    for _ in 1 2 3; do cat "$written"; done >many.jsonl
    twtok -j 1 many.jsonl | adrfilter -j 1 | adrner -j 1 | adrrel -j 1 >one
    twtok -j 5 many.jsonl | adrfilter -j 4 | adrner -j 3 | adrrel -j 7 | cmp - one
    [ "$(wc -l <one)" -gt 1000 ]
    twtok -j 8 many.jsonl | jq -r .id | cmp - <(jq -r .id many.jsonl)
}

@test "shards give the same cases as the whole" {
    split -l 377 "$written" shard.
    pipe "$written" >whole
    [ -s whole ]
    for shard in shard.*; do pipe "$shard"; done | cmp - whole
}

@test "a case comes out while the input is still open" {
    mkfifo in out
    pipe <in >out 3>&- &
    exec 8>in 9<out
    printf 'Zoloft gave me a terrible rash\nhalf a li' >&8
    read -r -t 60 line <&9
    exec 8>&-
    wait $!
    same "$(pairs <<<"$line")" sertraline=rash
}

@test "gzipped input is flushed at a pause too" {
    mkfifo in out
    twtok <in >out 3>&- &
    exec 8>in 9<out
    echo first | gzip >&8
    read -r -t 60 line <&9
    exec 8>&-
    wait $!
    same "$(pick .text <<<"$line")" '"first"'
}

@test "a bad line is named by file and number, kept verbatim, and the rest is processed" {
    { cat "$written" && printf '\r\n{"text":"secret\r\n' && head -n 1 "$written"; } >dump.jsonl
    count=$(wc -l <"$written")
    for program in twtok adrfilter adrner adrrel; do
        run -3 --separate-stderr "$program" --keep-all -j 3 --rejects bad "$written" dump.jsonl
        same "$stderr" "$program: dump.jsonl:$((count + 2)): JSON that is cut short"
        same "${#lines[@]}" $((2 * count + 1))
        cmp bad <(printf '{"text":"secret\r\n')
    done
}

@test "--stats accounts for everything read, and names the models" {
    twtok --stats twtok.json "$sample" | adrfilter --stats filter.json | adrner |
        adrrel --stats rel.json >cases
    same "$(pick '[.read, .written, .dropped]' <twtok.json)" '[12,12,{}]'
    same "$(pick '[.read, .dropped.language, .dropped.drug]' <filter.json)" '[12,1,2]'
    same "$(cat ./*.json | pick '.read == .written + ([.dropped[]] | add)')" 'true true true'
    same "$(pick .written <rel.json)" "$(wc -l <cases)"
    same "$(pick '.models[] | select(.name == "linear") | .trained_on.posts > 0' <filter.json)" true
}

@test "gzip members may be joined and padded" {
    { echo one | gzip && echo two | gzip && head -c 512 /dev/zero; } >joined.gz
    same "$(twtok joined.gz | pick .text)" '"one" "two"'
}

@test "cut gzip yields its whole lines, then a message and status 3" {
    seq -f 'post number %g.' 30000 | gzip >whole.gz
    head -c 20000 whole.gz >cut.gz
    run -3 --separate-stderr twtok cut.gz
    has "$stderr" "cut.gz: the gzip data is cut short"
    same "${#lines[@]}" "$({ gzip -dc cut.gz 2>/dev/null || true; } | wc -l)"
    same "$(pick .text <<<"${lines[-1]}")" "\"post number ${#lines[@]}.\""
}

@test "a wrong gzip checksum is reported" {
    { echo one | gzip | head -c -8 && printf 'XXXXXXXX'; } >bad.gz
    run -3 twtok bad.gz
    has "$output" "bad.gz: the gzip data is corrupt"
}

@test "a missing file is a failure, and the other files are read" {
    run -1 --separate-stderr twtok absent "$sample"
    has "$stderr" "absent: No such file"
    same "${#lines[@]}" 12
}

@test "a line past the limit is refused whole, and the run goes on" {
    { echo before && head -c 17000000 /dev/zero | tr '\0' x && printf '\nafter\n{"cut\n'; } >long.txt
    run -3 --separate-stderr twtok --rejects bad --stats stats long.txt
    same "${stderr_lines[0]}" "twtok: long.txt:2: a line or record longer than 16 MiB"
    has "${stderr_lines[1]}" long.txt:4:
    same "$(pick .text <<<"$output")" '"before" "after"'
    same "$(pick '[.read, .dropped.unreadable]' <stats)" '[4,2]'
    sed -n '2p;4p' long.txt | cmp - bad
}

@test "a failed write is an error" {
    twtok "$sample" | adrner >records
    for program in twtok adrfilter adrner adrrel; do
        run -1 bash -c "$program records >/dev/full"
        has "$output" "cannot write standard output: No space left"
        run -1 bash -c "$program records >&-"
    done
    run -1 twtok --stats /dev/full "$sample"
    run -1 twtok --rejects /dev/full <<<'{"bad'
}

@test "a failed write ends a filter whose input stays open" {
    mkfifo in
    exec 8<>in
    echo hello >&8
    run -1 timeout 60 bash -c 'twtok -j 2 <in >/dev/full'
}

@test "head ends the pipe quietly" {
    run bash -c "trap '' PIPE; twtok '$written' '$written' | head -n 1 >/dev/null"
    same "$output" ""
}

@test "an output option cannot overwrite the input" {
    cp "$sample" dump.gz
    run -2 twtok --rejects dump.gz dump.gz
    cmp "$sample" dump.gz
}

@test "empty input is silent success" {
    run -0 pipe </dev/null
    same "$output" ""
}

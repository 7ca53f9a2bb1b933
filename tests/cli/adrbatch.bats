#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# usage: dump NAME FIRST LAST - those lines of the written posts, as a file that is finished
dump() {
    mkdir -p "$(dirname "in/$1")"
    sed -n "$2,$3p" "$written" | gzip -n >"in/$1"
    touch -d '1 minute ago' "in/$1"
}

batch() {
    adrbatch -s adrbatch.settle_seconds=0 "$@" in out
}

# usage: sheet NAME [ROW]...
sheet() {
    mkdir -p in && printf '%s\n' id,text "${@:2}" >"in/$1"
}

# usage: listed COLUMNS - of the listing, for each post
listed() {
    tail -n +2 out/listing.csv | cut -d , -f "$1" | tr -d "'" | sort -u | paste -sd ' '
}

# usage: mentions WORD - the lines that have it in any file
mentions() {
    find out -type f -exec gzip -dcf {} + | grep -c "$1" || true
}

inodes() {
    stat -c %i out/cases/* | paste -sd ' '
}

# A copy of the programs in which one of them is this script.
with_stub() {
    rm -rf stubbed && mkdir -p stubbed/bin
    ln -s "$ADRPIPE_BUILD"/bin/* stubbed/bin
    cp --remove-destination "$ADRPIPE_BUILD/bin/adrbatch" stubbed/bin
    rm -f "stubbed/bin/$1"
    printf '#!/bin/bash\nreal=%q\n%s\n' "$(command -v "$1")" "$2" >"stubbed/bin/$1"
    chmod +x "stubbed/bin/$1"
}

@test "each dump is processed once, in silence, in cron's bare environment, for the owner alone" {
    dump a.gz 1 40
    dump 'sub/b "c".gz' 41 80
    echo 'unfinished' | tee in/c.part >in/.d
    run -0 env -i "$ADRPIPE_BUILD/bin/adrbatch" in out
    same "$output" ""
    gzip -dc out/cases/*.gz | cmp - <(pipe in/a.gz in/sub/*)
    same "$(cat out/manifests/* | pick '[.stages[0].read, (.stages | length), .damaged, (.configuration, .models | length)]')" '[40,4,false,16,16] [40,4,false,16,16]'
    same "$(find out -perm /077) $(wc -l <out/listing.csv | grep -c ..) $(grep -c '"program":"adrrel"' out/report.html)" ' 1 1'
    before=$(inodes)
    touch -d '2 minutes ago' in/a.gz
    adrbatch in out
    same "$(inodes)" "$before"
    sed -n 81,120p "$written" | gzip -n >>in/a.gz
    batch
    gzip -dc out/cases/*.gz | cmp - <(pipe in/a.gz in/sub/*)
    same "$(inodes | cut -d ' ' -f 2)" "${before#* }"
}

@test "--redo runs again only after the configuration, a dictionary or a model has changed" {
    dump a.gz 1 40
    printf 'substance\nzorpine\n' >drugs.tsv
    redone() {
        local before
        before=$(inodes) && ln out/cases/* "held$RANDOM"
        adrbatch -s terms.drugs=drugs.tsv "$@" in out
        [ "$(inodes)" = "$before" ] && echo no || echo yes
    }
    adrbatch -s terms.drugs=drugs.tsv in out
    same "$(redone --redo -s adrreport.title=Ours)" no
    echo blimamide >>drugs.tsv
    same "$(redone) $(redone --redo) $(redone --redo)" 'no yes no'
    head -n 200 "$written" | adrfilter --train m
    same "$(redone --redo --models m) $(redone --redo --models m -s adrrel.threshold=0.9)" 'yes yes'
}

@test "a damaged or an empty dump is reported once, and a long silence every time" {
    dump whole.gz 1 900
    head -c 9000 in/whole.gz >in/cut.gz
    : >in/empty
    touch -d '1 minute ago' in/*
    run -3 adrbatch in out
    has "$output" 'cut.gz is damaged'
    has "$output" 'empty yielded no post'
    [ "$(gzip -dc out/cases/cut.gz.jsonl.gz | wc -l)" -gt 10 ]
    run -0 adrbatch in out
    same "$output" ""
    touch -d '4 days ago' in/*
    run -3 adrbatch in out
    has "$output" 'no new dump'
}

@test "a failure in any stage is noticed, spares the other dumps, and is tried again" {
    dump a.gz 1 40
    dump b.gz 41 80
    adrbatch in clean
    for program in twtok adrfilter adrner adrrel gzip; do
        # shellcheck disable=SC2016 # The stub expands them.
        with_stub $program '"$real" "$@"; [ ! -e out/.work/dumps ] || ! mkdir failed 2>/dev/null'
        rm -rf out failed
        run -1 stubbed/bin/adrbatch in out
        has "$output" 'a.gz failed'
        same "$(ls out/manifests)" b.gz.json
        adrbatch in out
        diff -r clean out
    done
}

@test "after a full disk, the next run ends with the same bytes" {
    dump a.gz 1 400
    dump b.gz 401 410
    adrbatch in clean
    for blocks in 0 1 8 40; do
        run -1 bash -c "ulimit -f $blocks; adrbatch in out 2>&1 | cat; exit \${PIPESTATUS[0]}"
    done
    adrbatch in out
    diff -r clean out
}

@test "twenty runs killed at random moments lose no case and repeat none" {
    for day in 0 1 2; do dump "$day.gz" $((day * 40 + 1)) $((day * 40 + 40)); done
    pipe in/1.gz | jq -r .id | sed -n 1p >deleted
    start=${EPOCHREALTIME/./}
    adrbatch -s adruniq.suppress=deleted in clean
    length=$((${EPOCHREALTIME/./} - start)) RANDOM=1
    for round in {1..20}; do
        ((round % 4 != 1)) || rm -rf out
        # By turns the whole process group, and only the process that was started.
        setsid adrbatch -s adruniq.suppress=deleted in out 3>&- &
        sleep "$((length * (RANDOM % 70) / 100))e-6"
        kill -9 -- "$( ((round % 4 == 0)) || echo -)$!" 2>/dev/null || true
        wait $! || true
        ((round % 4 == 0)) || continue
        adrbatch -s adruniq.suppress=deleted in out
        diff -r clean out
    done
}

@test "a file that is still being written is left, and a second run is turned away" {
    dump a.gz 1 40
    exec 8>>in/a.gz
    adrbatch in out 8>&-
    same "$(ls out/cases)" ""
    exec 8>&-
    run -0 flock out/.lock adrbatch in out
    has "$output" 'another run'
    same "$(ls out/cases)" ""
    adrbatch in out
    same "$(ls out/cases)" a.gz.jsonl.gz
}

@test "a suppressed post's text goes from every file, with its reposts in other dumps" {
    mkdir in
    printf '%s\n' '{"id":"1","text":"Zoloft gave me a terrible rash, quokka"}' '{"id":"2","text":"Prozac gave me a terrible headache"}' >in/a
    echo '{"id":"3","text":"RT @fern: Zoloft gave me a terrible rash, quokka"}' >in/b
    touch -d '1 minute ago' in/*
    adrbatch in out
    has "$(gzip -dcf out/cases/b* out/listing.csv)" quokka
    echo 1 >out/suppress.txt
    for options in '' '--redo -s adrrel.threshold=0.1'; do
        # shellcheck disable=SC2086
        adrbatch $options in out
        same "$(find out -type f -exec gzip -dcf {} + | grep -c quokka || true) $(gzip -dc out/cases/* | pick .id)" '0 "2"'
    done
}

@test "another dump under an old name, or an emptied one, loses no case and repeats none" {
    sheet export.csv '101,Zoloft gave me a terrible headache'
    batch
    sheet export.csv '102,Prozac gave me a terrible rash'
    batch
    sheet export.csv '103,Lipitor gave me a terrible rash' '102,Prozac gave me a terrible rash'
    batch
    : >in/export.csv
    run -3 batch
    batch --redo -s adrrel.threshold=0.1 || [ $? = 3 ]
    same "$(listed 1,12)" '101,1 102,1 103,1'
}

@test "a dump may have any name" {
    for name in $'caf\xe9.csv' $'a.csv\r' $'b\x01~00002'; do
        sheet "$name" "${#name},Zoloft gave me a terrible headache"
    done
    batch
    same "$(cat out/manifests/* | pick .dump)" '"a.csv%0D" "b%01%7E00002" "caf%E9.csv"'
}

@test "a shared id is refused, and a key removes one post with its verdict and its later reposts" {
    sheet a.csv '2,Zoloft gave me a terrible headache quokka'
    sheet b.csv '2,Prozac gave me a terrible headache'
    batch
    sed -i '/quokka/s/,Headache,,/,Headache,yes,wombat/' out/listing.csv
    batch
    key=$(listed 10,15 | grep -o 'quokka,post-[0-9a-f]*' | cut -d , -f 2)
    echo 2 >out/suppress.txt
    run -1 batch
    has "$output" 'names different posts'
    has "$output" "$key"
    same "$(gzip -dc out/cases/* | wc -l)" 2
    echo "$key" >out/suppress.txt
    batch
    sheet c.csv '7,RT @amy: Zoloft gave me a terrible headache quokka'
    batch
    same "$(listed 1,3) $(mentions quokka) $(mentions wombat) $(wc -l <out/verdicts.tsv)" '2,fluoxetine 0 0 1'
    cp -r out before
    batch
    diff -r before out
}

@test "an edit that is no case retracts one, and deleting the edit deletes both" {
    mkdir in
    toot='"uri":"https://a.example/users/fern/statuses/1","account":{}'
    printf '%s\n' '{"id":"100","text":"Zoloft gave me a terrible headache quokka"}' '{"id":"200","text":"Prozac gave me a terrible rash"}' \
        "{$toot,\"content\":\"Lipitor gave me a terrible rash\"}" >in/a
    for aggregate in true false; do
        rm -rf out in/b
        batch -s adrbatch.aggregate_only=$aggregate
        same "$(gzip -dc out/cases/* | adruniq | wc -l)" 3
        printf '%s\n' '{"id":"101","text":"Coffee gave me a terrible headache","edit_history_tweet_ids":["100","101"]}' \
            '{"id":"201","text":"Prozac gave me a terrible rash!","edit_history_tweet_ids":["200","201"]}' \
            "{$toot,\"content\":\"It was the soap\"}" "{${toot/fern/oak},\"content\":\"Good morning\"}" >in/b
        batch -s adrbatch.aggregate_only=$aggregate
        same "$(gzip -dc out/cases/* | adruniq | pick '[.drugs[0].substance, .count]')" '["fluoxetine",2]'
        echo 101 >out/suppress.txt
        batch -s adrbatch.aggregate_only=$aggregate
        same "$(gzip -dc out/cases/* | grep -c sertraline || true) $(mentions 'Coffee\|quokka\|oak/')" '0 0'
    done
    same "$(listed 1)" 201
}

@test "aggregate-only stores no text or id, gives the same signals, and keeps to its own folder" {
    dump a.gz 1 60
    adrbatch in whole
    adrbatch -s adrbatch.aggregate_only=true in out
    cmp {whole,out}/signals.csv
    gzip -dc whole/cases/* | jq -r '.id, .text[:24]' >private
    same "$(find out -type f -exec gzip -dcf {} + | grep -cFf private || true)" 0
    run -2 adrbatch -s adrbatch.aggregate_only=true in whole
}

@test "the commands of the surveillance guide work" {
    examples adrpipe-surveillance.7 'A FIRST REPORT' 'EVERY MORNING' >guide
    bash -euo pipefail guide
    grep -q '"cases":\[\[' results/report.html
    same "$(pick .gold.ae <gold.jsonl)" true
    [ -s monthly.csv ] && [ -s results/suppress.txt ]
}

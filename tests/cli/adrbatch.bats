#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# usage: dump NAME FIRST LAST - those lines of the written posts, as a file that is finished
dump() {
    mkdir -p "$(dirname "in/$1")"
    sed -n "$2,$3p" "$written" | gzip -n >"in/$1"
    touch -d '1 minute ago' "in/$1"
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
    dump a.gz 81 120
    adrbatch in out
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
    gzip -dcf out/cases/b* out/listing.csv | grep -q quokka
    echo 1 >out/suppress.txt
    for options in '' '--redo -s adrrel.threshold=0.1'; do
        # shellcheck disable=SC2086
        adrbatch $options in out
        same "$(find out -type f -exec gzip -dcf {} + | grep -c quokka || true) $(gzip -dc out/cases/* | pick .id)" '0 "2"'
    done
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
    sed -n '/^\.SH A FIRST REPORT/,/^\.SH EVERY MORNING/p' "$source_root/man/adrpipe-surveillance.7" |
        sed -n '/^\.EX/,/^\.EE/{/^\./!p}' | sed "s/\\\\-/-/g; s/\\\\(aq/'/g; s/\\\\e/\\\\/g" >guide
    bash -euo pipefail guide
    grep -q '"cases":\[\[' results/report.html
    same "$(pick .gold.ae <gold.jsonl)" true
    [ -s monthly.csv ] && [ -s results/suppress.txt ]
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# Dumps: each is read once, whatever happens to it.
load common
load adrbatch

inodes() {
    stat -c %i out/cases/* | paste -sd ' '
}

stored() {
    gzip -dc out/cases/*.gz | jq -c 'del(.first_seen, .dump)'
}

@test "each dump is processed once, in silence, in cron's bare environment, for the owner alone" {
    dump a.gz 1 40
    dump 'sub/b "c".gz' 41 80
    touch -d '1 minute ago' in/a.gz in/sub/*
    echo 'unfinished' | tee in/c.part >in/.d
    ln -s .. in/sub/loop
    found() { twtok in/a.gz in/sub/b* | adrfilter | adrner | adrrel -s adrrel.leads=true | jq -c .; }
    run -0 env -i "$ADRPIPE_BUILD/bin/adrbatch" in out
    same "$output" ""
    stored | cmp - <(found)
    same "$(cat out/manifests/* | pick '[.stages[0].read, (.stages | length), .damaged, (.configuration, .models | length)]')" '[40,4,false,16,16] [40,4,false,16,16]'
    same "$(find out -perm /077) $(listed source) $(grep -c '"program":"adrrel"' out/report.html)" ' a.gz sub/b_""c"".gz 1'
    before=$(inodes) views=$(stat -c %i out/{listing.csv,report.html})
    touch -d '2 minutes ago' in/a.gz
    quiet
    same "$(inodes) $(stat -c %i out/{listing.csv,report.html})" "$before $views"
    sed -n 81,120p "$written" | gzip -n >>in/a.gz
    quiet -s adrbatch.settle_seconds=0
    stored | cmp - <(found)
    same "$(inodes | cut -d ' ' -f 2)" "${before#* }"
}

@test "a change of configuration, dictionary or model gets one notice, and --redo acts on it" {
    plain_profile
    dump a.gz 1 40
    printf 'substance\nzorpine\n' >drugs.tsv
    redone() {
        local before
        before=$(inodes) && ln out/cases/* "held$RANDOM"
        batch -s terms.drugs=drugs.tsv "$@"
        [ "$(inodes)" = "$before" ] && echo no || echo yes
    }
    quiet -s terms.drugs=drugs.tsv
    same "$(redone --redo -s adrreport.title=Ours -s terms.products=Zoloft)" no
    echo blimamide >>drugs.tsv
    run -0 batch -s terms.drugs=drugs.tsv
    has "$output" 'results of 1 dumps stand'
    quiet -s terms.drugs=drugs.tsv
    same "$(redone) $(redone --redo) $(redone --redo)" 'no yes no'
    head -n 200 "$written" | adrfilter --train m
    same "$(redone --redo --models m) $(redone --redo --models m -s adrrel.threshold=0.9)" 'yes yes'
    mkdir none
    run -2 batch --models none
}

@test "a damaged or an empty dump is reported once, and a long silence every time" {
    plain_profile
    dump whole.gz 1 900
    head -c 9000 in/whole.gz >in/cut.gz
    : >in/empty
    run -3 batch
    has "$output" 'cut.gz is damaged'
    has "$output" 'empty yielded no post'
    [ "$(gzip -dc out/cases/cut.gz.jsonl.gz | wc -l)" -gt 10 ]
    quiet -s adrbatch.stale_days=3
    touch -d '4 days ago' in/*
    run -3 batch -s adrbatch.stale_days=3
    has "$output" 'no new dump'
}

@test "--stats counts the dumps of the run" {
    plain_profile
    echo 'Zoloft gave me a headache' >in/a
    echo 'Lamictal gave me a rash' >in/b
    batch --stats stats
    same "$(jq -c '[.read, .written]' stats)" '[2,2]'
}

@test "a failure in any stage is noticed, spares the other dumps, and is tried again" {
    plain_profile
    dump a.gz 1 40
    dump b.gz 41 80
    adrbatch in clean
    for program in twtok adrfilter adrner adrrel; do
        # The first run of each is adrbatch's probe.
        # shellcheck disable=SC2016 # The stub expands them.
        with_stub $program '"$real" "$@"; mkdir probed 2>/dev/null || ! mkdir failed 2>/dev/null'
        rm -rf out failed probed
        run -1 stubbed/bin/adrbatch in out
        has "$output" 'a.gz failed'
        same "$(ls out/manifests)" b.gz.json
        quiet
        alike clean out
    done
}

@test "a post that a stage cannot pass on does not cost the dump its other cases" {
    plain_profile
    { echo 'Prozac gave me a rash' && repeat 74000 'zoloft nausea ' && printf '\nLipitor gave me a headache\n'; } >in/a.txt
    # shellcheck disable=SC2016 # The stub expands them.
    with_stub adrner '"$real" "$@" | sed "/zoloft nausea/s/^/broken/"'
    run -3 stubbed/bin/adrbatch in out
    same "$(listed substance)" 'atorvastatin fluoxetine'
    quiet
}

@test "a file that is still being written waits and says so, and a second run is turned away" {
    plain_profile
    dump a.gz 1 40
    exec 8>>in/a.gz
    run -0 batch 8>&-
    has "$output" 'a.gz is still being written, so it waits'
    same "$(ls out/cases)" ""
    exec 8>&-
    run -0 flock out/.lock adrbatch in out
    has "$output" 'another run'
    same "$(ls out/cases)" ""
    quiet
    same "$(ls out/cases)" a.gz.jsonl.gz
}

@test "another dump under an old name, or an emptied one, loses no case and repeats none" {
    plain_profile
    sheet export.csv '101,Zoloft gave me a headache'
    quiet
    sheet export.csv '102,Prozac gave me a rash'
    quiet
    next_day
    sheet export.csv '102,Lipitor gave me a rash' '102,Prozac gave me a rash'
    quiet
    : >in/export.csv
    run -3 batch
    run -3 batch --redo -s adrrel.threshold=0.1
    same "$(listed substance copies first_seen)" \
        'atorvastatin,1,2025-01-07T08:00:00Z fluoxetine,1,2025-01-06T08:00:00Z sertraline,1,2025-01-06T08:00:00Z'
}

@test "a dump that is exported again without a name has one case, with its verdict and the new text" {
    plain_profile
    long='and it has not gone away in the three long weeks since then'
    for header in id,text text; do
        rm -rf out
        id=$([ $header = text ] || echo 7,)
        sheet export.csv "${id}Zoloft gave Ada Quill a headache $long" "${id/7/8}Prozac gave me a rash"
        quiet
        judge Headache yes
        sheet export.csv "${id}Zoloft gave Ada a headache $long" "${id/7/8}Prozac gave me a rash"
        quiet
        same "$(listed term verdict copies) $(mentions Quill)" 'Headache,yes,1 Rash,,1 0'
        agrees_with_filters
    done
}

@test "the same words at another time, under the same name, are another post" {
    plain_profile
    header=created_at,text
    for day in 06 07; do
        sheet export.csv "2025-01-${day}T08:00:00Z,Zoloft gave me a headache"
        quiet
    done
    same "$(listed created_at)" '2025-01-06T08:00:00Z 2025-01-07T08:00:00Z'
}

@test "--redo does not take an old copy for a dump that has grown" {
    plain_profile
    sheet b.csv '1,Zoloft gave me a headache'
    quiet
    cp in/b.csv in/a-copy.csv
    quiet
    echo '2,Prozac gave me a rash' >>in/b.csv
    quiet
    quiet --redo -s adrrel.threshold=0.1
    same "$(listed id copies)" '1,1 2,1'
}

@test "a dump that is moved and compressed changes no count" {
    plain_profile
    sheet a.csv '1,Zoloft gave me a headache'
    sheet b.csv '2,Prozac gave me a rash'
    quiet
    cp -r out before
    mkdir in/done && mv in/?.csv in/done && gzip in/done/a.csv && xz in/done/b.csv
    quiet
    alike before out
    quiet --redo -s adrrel.threshold=0.1
    same "$(listed id copies source) $(cd out/cases && echo *)" '1,1,a.csv 2,1,b.csv a.csv.jsonl.gz b.csv.jsonl.gz'
    same "$(cat out/manifests/* before/manifests/* | jq .configuration | uniq -c | wc -l)" 2
}

@test "a dump may have any name, of any length" {
    plain_profile
    for name in $'caf\xe9.csv' $'a.csv\r' $'b\x01~000002'; do
        sheet "$name" "${#name},Zoloft gave me a headache"
    done
    quiet
    same "$(cat out/manifests/* | pick .dump)" '"a.csv%0D" "b%01%7E000002" "caf%E9.csv"'
    for start in x y; do sheet "$start$(repeat 60 é/)$(repeat 100 z).csv" "$start,Prozac gave me a rash"; done
    quiet
    same "$(listed id)" '6 8 9 x y'
    rm out/ledger.sqlite
    run -0 batch
    same "$(listed id copies)" '6,1 8,1 9,1 x,1 y,1'
}

@test "reviews with a drug are read beside posts without one" {
    plain_profile
    echo '{"id":"r1","drug":"Zoloft","text":"It gave me a headache"}' >in/reviews.jsonl
    echo '{"id":"c1","name":"t1_c1","body":"Prozac gave me a rash","subreddit":"madeup","created_utc":1700000000}' >in/reddit.jsonl
    run -0 batch --field drug=drug
    same "$(listed substance)" 'fluoxetine sertraline'
}

@test "aggregate-only stores no text or id, gives the same signals, and keeps to its own folder" {
    plain_profile
    dump a.gz 1 60
    adrbatch in whole
    quiet -s adrbatch.aggregate_only=true
    cmp {whole,out}/signals.csv
    gzip -dc whole/cases/* | jq -r '.id, .text[:24]' >private
    same "$(find out -type f -exec gzip -dcf {} + | grep -acFf private || true)" 0
    [ "$(grep -acFf private whole/ledger.sqlite)" -gt 0 ]
    [ ! -e out/listing.csv ]
    run -2 adrbatch -s adrbatch.aggregate_only=true in whole
}

# bats test_tags=slow
@test "the commands of the surveillance guide work" {
    examples adrpipe-surveillance.7 'MONDAY' 'EVERY MORNING' >guide
    plain_profile
    # The guide's profile extends the plain one.
    sed -i 's/^terms:$/extends: plain.yaml\n&/' guide
    bash -euo pipefail guide
    grep -q '"cases":\[{' results/report.html
    same "$(pick .gold.ae <gold.jsonl) $(cells confirmed.csv term)" 'true false Migraine'
    [ -s organs.csv ] && [ -s results/suppress.txt ]
}

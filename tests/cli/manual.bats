#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# Small enough to train in a moment.
quick_profile() {
    printf 'adrner: {blstm: {units: 8, epochs: 2, subwords: false}}\nnetwork: {epochs: 1}\n' >quick.yaml
    export ADRPIPE_CONFIG=$PWD/quick.yaml
}

@test "the README shows what its example prints" {
    ln -s "$ADRPIPE_BUILD" build
    sed -n '/^    \$ twtok/,/^$/s/^    //p' "$source_root/README.md" >session
    same "$(sed -n '1,2{s/^\$ //;p}' session | bash 2>&1)" "$(sed 1,2d session)"
}

# bats test_tags=slow
@test "the examples in the programs' pages work" {
    quick_profile
    cp "$sample" dump.jsonl.gz
    mkdir dumps cases
    cp "$sample" dumps
    gzip -dc "$sample" >stream.jsonl
    pipe "$sample" | gzip >cases/1.gz
    sed -n 1,40p "$written" | tee gold.jsonl test.jsonl | sed -n 1,8p >train.jsonl
    cp -r "$fixtures/terminologies/meddra" meddra_28_0
    printf 'substance\tname\nsertraline\tzorpex\n' >our-brands.tsv
    printf 'substance,term\nsertraline,Nausea\n' >label.csv
    printf 'review,product\nIt gave me a rash,Zoloft\n' >reviews.csv
    printf '1\tZoloft gave me a rash\n' >tweets.tsv
    printf '1\tADE\n' >class.tsv
    printf '1\tADE\t17\t21\trash\n' >spans.tsv
    echo 1 >deleted.txt
    adrner --train m gold.jsonl
    tail() { cat "$2"; }
    fasttext() { printf '2 2\nrash 1 0\nme 0 1\n' >"$5.vec"; }
    export -f tail fasttext
    for page in adrablate adreval adrfilter adrner adrrel adrreport adrsignal adruniq twtok adrdict adrvec adrconv; do
        examples $page.1 EXAMPLES >$page.sh
        [ -s $page.sh ]
        bash -euo pipefail $page.sh >$page.out
    done
}

# bats test_tags=slow
@test "the commands of the tuning guide work" {
    quick_profile
    sed -n 1,500p "$written" >truth
    jq -c '{id, text}' truth | gzip >dump.jsonl.gz
    examples adrpipe-tuning.7 >guide
    # The test plays the annotator.
    sed -i 's/^adrconv to-label >/mv to-label offered; adrconv --to brat --out to-label truth\n&/' guide
    bash -euo pipefail guide >out
    same "$(find offered -name '*.ann' | wc -l)" "$(wc -l <sample.jsonl)"
    has "$(<out)" retrained
    ls mine/*-calibration.model models/*-calibration.model models/linear.model
    [ -s cases.jsonl ]
}

@test "the first example of adrpipe(7) prints what the page says" {
    same "$(examples adrpipe.7 DESCRIPTION Programs | bash -euo pipefail)" 'sertraline: Rash'
}

@test "the examples of records and of a profile are valid" {
    examples adrpipe-records.5 DESCRIPTION | jq -c . >records
    same "$(twtok --keep gold records | jq -s length)" 3
    examples adrpipe-config.5 DESCRIPTION PROFILES >ours.yaml
    has "$(twtok -c ours.yaml --print-config)" 'languages: ["en", "nl"]'
}

@test "every option and setting that the manual names exists" {
    twtok --print-config | awk -F: '{ depth = match($0, /[^ ]/); sub(/^ +/, "", $1)
        key[depth] = (depth > 1 ? key[depth - 2] "." : "") $1; print key[depth] }' >known
    for program in "$ADRPIPE_BUILD"/bin/*; do "$program" --help; done | grep -oE -- '--[a-z-]+' >>known
    sed 's/\\-/-/g' "$source_root"/man/*.[157] "$ADRPIPE_BUILD"/man/*.5 | grep -oP '\\fB\K(--[a-z-]+|(terms|training|network|encoder|twtok|adr[a-z]+)\.[a-z_.0-9]+)(?=\\fR)' >named
    [ "$(wc -l <named)" -gt 150 ]
    same "$(grep -v '\.model$' named | sort -u | comm -23 - <(sort -u known))" ''
}

@test "bash completes options, profiles and settings, for every program" {
    # shellcheck source=conf/completion.bash
    . "$source_root/conf/completion.bash"
    for program in "$ADRPIPE_BUILD"/bin/*; do complete -p "${program##*/}" >/dev/null; done
    completed() {
        _adrpipe "$@" || true
        echo "${COMPREPLY[*]}"
    }
    same "$(completed adrrel --pre adrrel)" '--prevalence --precision'
    same "$(completed adrner acc -c)" accurate
    same "$(completed adrner adrner.coder.th -s)" 'adrner.coder.threshold='
    same "$(completed twtok dump twtok)" ''
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# The releases are invented.
load common

substances() {
    posts 'zorpex' 'Co-blimex, forte' 'duplox today quuxol' |
        adrner -s terms.drugs="$1" -s terms.starter=false -s adrner.engines= | pick '[.drugs[].substance]'
}

@test "MedDRA gives codes by the primary path, and our lay phrases attach by name" {
    adrdict --pruned pruned.tsv "$fixtures/terminologies/meddra" >events.tsv
    posts "can't sleep" 'blorpy nights' 'glumpy nights, game, weekend' 'bad dreams' |
        adrner -s terms.events=events.tsv -s adrner.engines=dictionary >out
    same "$(pick '[.events[] | .term, .pt]' <out)" '["Insomnia","19000001"] ["Insomnia","19000001"] [] ["Zorp'\''s dream, vivid","19000002"]'
    same "$(head -n 1 out | pick '.events[0] | [.hlt, .hlt_name, .soc, .soc_name]')" '["19000100","Invented sleep HLT","19000901","First invented SOC"]'
    same "$(cut -f 1 pruned.tsv | paste -sd ' ')" 'name Game Weekend'
    tail -n 1 out | jq -c '. + {gold: {events: [{role: "adr", term: "insomnia"}]}}' >gold
    same "$(adreval -s terms.events=events.tsv gold gold | pick 'select(.level | startswith("term")) | .f1')" '0 1'
}

@test "MedDRA is Windows-1252 with CRLF, unless its language says otherwise" {
    cp -r "$fixtures/terminologies/meddra/MedAscii" release
    chmod -R u+w release
    # shellcheck disable=SC2016 # The dollars are MedDRA's.
    printf '19000015$M\xe9ni\xe8re nights$19000001$$$$$$$Y$$\r\n' >>release/llt.asc
    mv release/llt.asc release/LLT.ASC
    has "$(adrdict --pruned pruned release)" 'Ménière nights'
    # shellcheck disable=SC2016
    echo '99.0$Czech$$$$' >release/meddra_release.asc
    run -1 --separate-stderr adrdict release
    has "$stderr" 'LLT.ASC:6: not valid UTF-8'
    same "$output" ""
}

@test "WHODrug B3 and C3, as CSV or fixed widths, and RxNorm give the same substances" {
    mkdir b3 c3
    rows() {
        jq -Rr '"[\(.)]" | fromjson | join("\t")' "$fixtures/terminologies/$1"
    }
    rows b3/DD.csv | awk -F '\t' '{ printf "%s%s%s%-19s%-60s\r\n", $1, $2, $3, $4, $12 }' >b3/DD.txt
    rows c3/MP.csv | awk -F '\t' '{ printf "%-45s%s%s%s%-21s%-1500sspecifier\n", $1, $3, $4, $5, $6, $9 }' >c3/MP.txt
    rows c3/ING.csv | awk -F '\t' '{ printf "%-18s%-60s%-10s\n", $1, $3, $7 }' >c3/ING.txt
    rows c3/SUN.csv | awk -F '\t' '{ printf "%-30s%-250s025\n", $1, $4 }' >c3/SUN.txt
    for release in "$fixtures"/terminologies/{b3,c3,rxnorm} b3 c3; do
        adrdict --pruned pruned "$release" >drugs.tsv
        same "$release $(substances drugs.tsv)" "$release "'["zorpine"] ["blimamide|zorpine"] []'
    done
    run -0 --separate-stderr adrdict b3
    same "$stderr" 'adrdict: pruned 3 ambiguous names (--pruned FILE lists them all): DUPLOX, TODAY, DUPLOX'
}

@test "our names for a substance follow a dictionary that renames it" {
    printf 'substance\tname\nzorpaline\tsertraline\n' >drugs.tsv
    same "$(posts Zoloft | adrner -s terms.drugs=drugs.tsv | pick '.drugs[].substance')" '"zorpaline"'
}

@test "a folder with no release, half of one, or several is refused" {
    mkdir half
    run -1 adrdict half
    cp "$fixtures/terminologies/rxnorm/rrf/RXNCONSO.RRF" half
    run -1 adrdict half
    has "$output" 'lacks the file RXNREL.RRF'
    run -2 adrdict "$fixtures/terminologies"
}

@test "two versions are neither chosen between nor mixed" {
    mkdir -p all/v27 all/v28
    cp "$fixtures"/terminologies/meddra/MedAscii/* all/v27
    cp all/v27/* all/v28
    run -2 adrdict all
    has "$output" 'all/v27/llt.asc and all/v28/llt.asc'
    rm -f all/v27/llt.asc all/v28/mdhier.asc
    run -1 adrdict all
    has "$output" 'lacks the file mdhier.asc'
}

@test "an empty file, or a current term without its Preferred Term, is refused" {
    whole=$fixtures/terminologies/meddra/MedAscii
    mkdir release
    cat "$whole/mdhier.asc" >release/mdhier.asc
    : >release/llt.asc
    run -1 adrdict release
    has "$output" 'llt.asc is empty'
    cat "$whole/llt.asc" >release/llt.asc
    sed -i /^19000002/d release/mdhier.asc
    run -1 adrdict release
    has "$output" 'the Preferred Term 19000002'
}

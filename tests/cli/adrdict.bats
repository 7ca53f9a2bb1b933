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
    same "$stderr" 'adrdict: pruned 3 names (--pruned FILE lists them all): DUPLOX, TODAY, DUPLOX'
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

@test "a combination's members follow a renamed substance" {
    printf 'substance\tname\nzorpine\tzorpex\nblimamide|zorpine\tcozorp\nquellin|zorpine\tduozorp\n' >first.tsv
    printf 'substance\tname\nabzorpine\tzorpine\nzquellin\tquellin\n' >second.tsv
    same "$(posts zorpex cozorp duozorp | adrner -s terms.drugs=first.tsv,second.tsv | pick '.drugs[].substance')" \
        '"abzorpine" "abzorpine|blimamide" "abzorpine|zquellin"'
}

@test "an acronym that is also a word is found only in capitals" {
    terms() {
        twtok | adrner -s terms.events=events.tsv -s terms.starter=false -s adrner.engines=dictionary | pick '[.events[].term]'
    }
    printf 'term\tnames\nLow mood\tsad\nSeasonal disorder\tSAD\nTachycardia syndrome\tPOTS\nThrombosis\tDVT\n' >events.tsv
    same "$(printf '%s\n' 'my POTS is back' 'pots and pans' 'Pots and pans' 'THE POTS ARE ON SALE' 'so sad' 'my SAD is back' 'a dvt' | terms)" \
        '["Tachycardia syndrome"] [] [] [] ["Low mood"] ["Seasonal disorder"] ["Thrombosis"]'
    # In a table that is all in capitals, they mean nothing.
    printf 'term\tname\nPRURITUS\tITCH\n' >events.tsv
    same "$(terms <<<'an itch')" '["PRURITUS"]'
}

@test "an analyte is no drug, though its brands are" {
    mkdir release
    printf '%s|ENG||||||1|||1|RXNORM|%s|1|%s||N||\n' 1 IN bilirubin 2 BN Bilizorp 3 IN prolactin 4 IN zorpine >release/RXNCONSO.RRF
    echo '1||CUI|RN|2||CUI|tradename_of|1||RXNORM||||||' >release/RXNREL.RRF
    found() {
        adrdict --pruned pruned "$@" release >drugs.tsv
        posts 'zorpine raised my bilirubin' 'took prolactin tests' Bilizorp | adrner -s terms.drugs=drugs.tsv | pick '[.drugs[].substance]'
    }
    same "$(found)" '["zorpine"] [] ["bilirubin"]'
    same "$(grep -c analyte pruned)" 2
    same "$(found -s terms.keep=prolactin)" '["zorpine"] ["prolactin"] ["bilirubin"]'
}

@test "tests, normal results and the absence of an event are no reactions" {
    mkdir release
    code=19000000
    # shellcheck disable=SC2016 # The dollars are MedDRA's.
    for term in 'No adverse reaction' 'Zorp test' Zorpography 'Blood zorp' 'Blood zorp normal' 'Blood zorp abnormal' 'Zorp test positive' Cough 'Cough increased' 'Biopsy zorp abnormal' 'Normal zorp glaucoma'; do
        printf '%s$1$2$3$%s$HLT$HLGT$SOC$S$$3$Y$\n' $((++code)) "$term" >>release/mdhier.asc
        printf '%s$%s NOS$%s$$$$$$$Y$$\n' 2$code "$term" $code >>release/llt.asc
    done
    adrdict --pruned pruned release >events.tsv
    same "$(tail -n +2 events.tsv | cut -f 1 | uniq | paste -sd ,)" 'Blood zorp abnormal,Zorp test positive,Cough,Cough increased,Biopsy zorp abnormal,Normal zorp glaucoma'
    same "$(grep -c 'no reaction$' pruned)" 10
    adrdict -s terms.events=events.tsv -s adrdict.non_reactions= -s adrdict.results= release 2>/dev/null >all.tsv
    same "$(grep -c Zorpography all.tsv)" 2
    adrdict -s terms.events=all.tsv release >again.tsv
    run -1 grep Zorpography again.tsv
}

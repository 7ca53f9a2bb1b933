#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# usage: fourfold A B C D - the row of x and Rash
fourfold() {
    jq -nc '$ARGS.positional | to_entries[] | .key as $cell | range(.value)
        | {id: "\($cell)-\(.)", text: "t", drugs: [{substance: (if $cell < 2 then "x" else "y" end)}],
           events: [{term: (if $cell % 2 == 0 then "Rash" else "Cough" end)}], relations: [{drug: 0, event: 0}]}' --jsonargs "$@" |
        adrsignal | jq -c 'select(.substance == "x" and .term == "Rash")'
}

rounded() {
    pick "[$1] | map(if . then . * 1e6 | round / 1e6 else . end)"
}

@test "PRR, ROR, chi-squared and IC have their published values" {
    fourfold 10 90 40 9860 >row
    same "$(rounded '.prr, .prr025, .prr975, .ror, .ror025, .ror975' <row)" '[24.75,12.736366,48.09555,27.388889,13.286837,56.458224]'
    same "$(rounded '.chi2, .chi2_yates, .ic, .ic025, .ic975, .ic025_exact, .ic975_exact' <row)" \
        '[183.239429,164.458657,3.392317,2.315133,4.118278,2.362175,4.148888]'
    same "$(fourfold 1 1 1 1 | rounded '.ic, .ic025_exact, .ic975_exact, .ic025, .ic975')" '[0,-3.797227,1.639758,-3.783101,1.687426]'
    same "$(fourfold 12 8 13 67 | rounded '.ic, .ic025_exact, .ic975_exact, .ic025, .ic975')" '[1.184425,0.254233,1.885627,0.205789,1.851933]'
}

@test "a zero cell leaves a measure null, and one drug alone has no comparator" {
    same "$(fourfold 3 0 0 9 | pick '[.prr, .ror, .chi2, .comparator]')" '[null,null,12,true]'
    run -0 --separate-stderr fourfold 3 2 0 0
    same "$(pick '[.prr, .chi2, .ic, .comparator, .signal]' <<<"$output")" '[null,null,0,false,false]'
    has "$stderr" 'no comparator'
}

@test "a post counts once, only through accepted coded pairs, and for each substance of a combination" {
    {
        case_of 1 01 'x|y' Rash
        case_of 1 01 'x|y' Rash
        case_of 9 01 'x|y' Rash 'post 1' '{"repost_of":"1"}'
        case_of 1 01 x rash 'another sheet' '{"relations":[{"drug":0,"event":0},{"drug":0,"event":0}]}'
        case_of 2 01 y Cough 'post 2' '{"drugs":[{"substance":"y"},{"substance":"x"}],"events":[{"term":"Cough"},{"term":"Rash"}]}'
        case_of 3 01 x ''
        case_of 4 01 x Rash 'post 4' '{"relations":[]}'
    } | adrsignal --stats stats >out
    same "$(jq -c '[.substance, .term, .a, .b, .c, .d, .uncoded]' out | sort | paste -sd ' ')" \
        '["x","Rash",2,0,0,1,1] ["y","Cough",1,1,0,1,0] ["y","Rash",1,1,1,0,0]'
    same "$(pick .dropped <stats)" '{"counted":3,"no_pair":1,"repeat":2,"uncoded":1}'
}

@test "periods, new pairs and known reactions" {
    { case_of 1 05 sertraline Diarrhoea && case_of 2 06 sertraline Diarrhoea && case_of 3 07 y Rash; } >cases
    same "$(adrsignal --by week cases | pick '[.period, .substance, .new]')" \
        '["2025-W01","sertraline",false] ["2025-W02","sertraline",false] ["2025-W02","y",true]'
    same "$(adrsignal --by month cases | pick .period)" '"2025-01" "2025-01"'
    printf 'Drug;Reaction\r\nZoloft;diarrhea\r\n' >known.csv
    same "$(adrsignal --known known.csv cases | pick '[.substance, .known, .new]')" '["sertraline",true,false] ["y",false,true]'
    printf ';rash\r\n' >>known.csv
    run -2 adrsignal --known known.csv cases
    has "$output" 'known.csv:3: this term has no substance'
}

@test "terms group by a hierarchy, and CSV has no formula" {
    { case_of 1 01 =x Insomnia && case_of 2 01 =x Nightmare && case_of 3 01 y Insomnia; } >cases
    adrdict --pruned pruned "$fixtures/terminologies/meddra" >events.tsv
    same "$(adrsignal --csv --level hlt -s terms.events=events.tsv cases | cut -d , -f 1-4 | paste -sd ' ')" \
        $'\xef\xbb\xbf'"substance,term,hlt,a '=x,Invented sleep HLT,19000100,2 y,Invented sleep HLT,19000100,1"
    same "$(adrsignal --level soc -s terms.events=events.tsv cases | pick .soc)" '"19000901" "19000901"'
    run -2 adrsignal --level hlt cases
}

@test "without MedDRA, every starter term has one organ group" {
    terms() { grep -v '^#' "$source_root/conf/terms/$1" | tail -n +2 | cut -f "$2" | grep . | sort; }
    diff <(terms events.tsv 1) <(terms organs.tsv 2)
    { case_of 1 01 x Nausea && case_of 2 01 x Diarrhoea && case_of 3 01 y Tinnitus && case_of 4 01 x Unheard; } >cases
    same "$(adrsignal --level soc cases | pick '[.term, .a, .uncoded]')" '["Stomach and gut",2,1] ["Ears and balance",1,0]'
}

@test "a user's groups may overlap, and a term in none still counts in the total" {
    { case_of 1 01 x Nausea && case_of 2 01 x Diarrhoea && case_of 3 01 x Rash && case_of 4 01 y Rash; } >cases
    printf 'PT,FMQ,Scope\nnausea,Queasy,Narrow\nnausea,Gut,Broad\ndiarrhea.,Gut,Narrow\n' >groups.csv
    same "$(adrsignal --groups groups.csv cases | pick '[.term, .a, .b, .c, .d]')" '["Gut",2,1,0,1] ["Queasy",1,2,0,1]'
    same "$(adrsignal --groups groups.csv -s adrsignal.scope=narrow cases | pick .a)" '1 1'
    run -2 adrsignal --groups <(echo term,group) cases
    printf 'substance,term\nx,Queasy\n' >known.csv
    same "$(adrsignal --groups groups.csv --known known.csv cases | pick .known)" 'false true'
}

@test "the user's products lead, and are still compared with all drugs" {
    { case_of 1 01 x Rash && case_of 2 01 x Rash && case_of 3 01 sertraline Cough; } >cases
    same "$(adrsignal -s terms.products=Zoloft cases | pick '[.substance, .d, .product]')" '["sertraline",2,true] ["x",1,false]'
}

@test "--reference gives the AUC and DeLong's interval, and --known leaves out negative controls" {
    # Each drug has a term of its own, so more posts give a higher IC025.
    for drug in 1 2 3 4; do
        for post in $(seq $drug); do case_of "$drug-$post" 01 d$drug t$drug; done
    done >cases
    jq -nc 'range(100) | {id: "\(.)", text: "t", drugs: [{substance: "z"}], events: [{term: "Rash"}], relations: [{drug: 0, event: 0}]}' >>cases
    printf '%s\n' drug,event,truth d4,t4,1 d2,t2,1 d9,Rash,1 d3,t3,0 d1,t1,negative d8,Rash,0 >controls.csv
    # The placements are 1, 2/3, 1/6 and 1/3, 2/3, 5/6: the variance is (57 + 21) / 324 / 3.
    same "$(adrsignal --reference controls.csv cases | pick '[.[]]')" '["all",3,3,2,2,0.6111,0.0559,1] ["with_posts",2,2,2,2,0.75,0.057,1]'
    same "$(adrsignal --known controls.csv cases | jq -r 'select(.known).substance' | paste -sd ' ')" 'd4 d2'
    echo 'd1,Liver trouble of all kinds,0' >>controls.csv
    run -0 adrsignal --reference controls.csv cases
    has "$output" "'Liver trouble of all kinds', are neither a term nor a group"
    echo d1,t2,perhaps >>controls.csv
    run -2 adrsignal --known controls.csv cases
}

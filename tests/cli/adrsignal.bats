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

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.
load common

# An invented language that no shipped model knows. "pen" is a reaction after "left" and an
# indication after "right". It is an Itch on Monday and an Ache on Friday. "cat" means a hospital.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export tiny=$PWD/tiny.yaml models=$PWD/models gold=$PWD/gold
    printf 'substance\tnames\nsertraline\tzoloft\nibuprofen\tadvil\n' >drugs.tsv
    printf 'term\tnames\nItch\tscratching\nAche\tsoreness\n' >events.tsv
    cat >tiny.yaml <<'END'
terms: {starter: false, drugs: [drugs.tsv], events: [events.tsv]}
training: {holdout: 0}
network: {from_scratch: true, units: 16, layers: 1, epochs: 40, batch: 8, rate: 0.01, dropout: 0.05}
END
    jq -nc '("left", "right", "under") as $cue | (["monday", "Itch"], ["friday", "Ache"]) as [$day, $term] |
        ("", "we saw ", "then a ") as $lead | ("", " cat") as $cat | (["zoloft", "advil"], ["advil", "zoloft"]) as [$first, $second] |
        (["\($first) or \($second) ", $second], ["\($first) not \($second) ", $first]) as [$drugs, $blamed] |
        "\($lead)\($drugs)\($cue) " as $before | ($before | length) as $start |
        {text: "\($before)pen \($day)\($cat) 42", gold: {ae: ($cue == "left"), drugs: [{substance: $blamed}],
            events: [select($cue != "under") | {$start, end: ($start + 3), $term} +
                if $cue == "left" then {role: "adr"} else {role: "indication", treated_by: [0]} end],
            relations: [select($cue == "left") | {drug: 0, event: 0}],
            facts: (if $cue == "left" then {hospital: ($cat != "")} else {} end)}} |
        (.text | length) as $size | if .gold.ae then .gold.facts.age = {start: ($size - 2), end: $size} else . end' >"$gold"
    adrner -c "$tiny" --train "$models" "$gold"
}

# usage: through MODELS OPTION...
through() {
    adrner -c "$tiny" --models "$1" | adrrel -c "$tiny" --models "$@"
}

check_language() {
    same "$(posts 'so zoloft or advil left pen monday' | through "$1" | pairs)" 'ibuprofen=itch'
    same "$(posts 'so zoloft not advil left pen friday' | through "$1" | pairs)" 'sertraline=ache'
    same "$(posts 'so zoloft or advil under pen friday' | through "$1" | pairs)" none
    same "$(posts 'zoloft not advil right pen friday' | adrner -c "$tiny" --models "$1" | pick '.events[] | [.role, .treated_by]')" \
        '["indication",[0]]'
    same "$(posts 'advil or zoloft left pen monday cat 42' 'advil or zoloft left pen monday 42' | through "$1" | pick .facts)" \
        '{"patient":"self","hospital":true,"age":{"start":36,"end":38,"text":"42"}} {"patient":"self","age":{"start":32,"end":34,"text":"42"}}'
}

@test "one network learns spans, terms in context, drugs, indications and facts" {
    check_language "$models"
}

# bats test_tags=slow
@test "a second network learns all of that from the first one's probabilities" {
    jq -c '{text}' "$gold" | adrner -c "$tiny" --models "$models" --distil >soft
    same "$(jq -c '.gold | keys' soft | sort -u)" '["ae","probabilities"]'
    adrner -c "$tiny" -s training.seed=2 --train student soft
    check_language student
}

@test "probabilities that do not fit their post are refused" {
    for wrong in 7 '{"post":[1]}' '{"tokens":[[9,0,0,0,0,0,0,0]]}' '{"tokens":[[0,2,0,0,0,0,0,0]]}' '{"events":[{"span":[0,5,1,0,0]}]}'; do
        run -1 adrner -c "$tiny" --train m <<<"{\"id\":\"p1\",\"text\":\"a b\",\"gold\":{\"probabilities\":$wrong}}"
        has "$output" 'in the gold of post p1: '
    done
}

# bats test_tags=slow
@test "gold without facts, terms or drugs still teaches the spans" {
    jq -c '.gold |= {events: [.events[] | {start, end: .end, role}]}' "$gold" | adrner -c "$tiny" --train m
    same "$(posts 'advil or zoloft left pen friday' 'advil or zoloft under pen friday' | adrner -c "$tiny" --models m |
        pick '[.events[] | select(.role == "adr").text]')" '["pen"] []'
}

@test "training goes on from the shipped network, and the commands of the tuning guide fit together" {
    sed -n 1,60p "$written" | adrner --train m --folds 2 -s network.epochs=1 | adrrel --train m
    same "$(ls m)" $'network-blstm-calibration.model\nnetwork-blstm.model'
    same "$(posts 'Seroquel gave me a terrible headache' | adrner --models m | adrrel --models m | pairs)" 'quetiapine=headache'
}

# bats test_tags=slow
@test "with --given-events only the terms are learnt" {
    jq -c '.gold.events[].term |= {Itch: "Ache", Ache: "Itch"}[.] | .gold.events[].role = "indication"' "$gold" |
        adrner -c "$tiny" -s network.from_scratch=false --models "$models" --given-events --train m
    same "$(posts 'so zoloft or advil left pen monday' | through m | pairs)" 'ibuprofen=ache'
}

@test "a lead passes only with adrrel.leads, and is no relation" {
    posts 'advil or zoloft left pen monday cat 42' 'advil or zoloft left pen monday 42' >in
    same "$(through "$models" -s adrrel.threshold=1 <in)" ''
    same "$(through "$models" -s adrrel.threshold=1 -s adrrel.leads=true <in |
        pick '[.relations, [.leads[] | .drug, .event], .events[0].role, .facts.hospital]')" '[[],[1,0],"other",true]'
    same "$(through "$models" -s adrrel.leads=true <in | pick '[(.relations | length), has("leads")]')" '[1,false] [1,false]'
}

@test "a serious pair below the threshold is a lead of a case too" {
    posts 'Zoloft gave me a rash, and I had a seizure on Keppra' | adrner |
        jq -c '.candidates = [{drug: 0, event: 0, score: 0.9}, {drug: 1, event: 1, score: 0.2}, {drug: 0, event: 1, score: 0.01}]' |
        adrrel -s adrrel.leads=true -s adrrel.calibrated=false -s adrrel.threshold=0.5 >out
    same "$(pick '[.relations, .leads] | map(map([.drug, .event]))' <out)" '[[[0,0]],[[1,1]]]'
}

@test "adrrel gives the same cases after a stage that removes adrner's scores" {
    sed -n 1,400p "$written" | twtok | adrner >tagged
    jq -c 'del(.candidates, .candidates_seal, .candidate_facts, .alarm)' tagged | adrrel | jq -c . >reread
    [ "$(wc -l <reread)" -gt 50 ]
    adrrel tagged | jq -c . | cmp - reread
}

@test "a user's own name keeps its term, and a term that training never showed can be chosen" {
    printf 'term\tnames\nHouse term 7\theadache\nPurple toenail syndrome\t\n' >own.tsv
    same "$(posts 'Seroquel gave me a headache' | adrner -s terms.events=own.tsv | adrrel | pairs)" 'quetiapine=house term 7'
    same "$(echo '{"text":"Seroquel gave me purple toenails","events":[{"start":17,"end":32,"mine":1}]}' |
        adrner --given-events -s terms.events=own.tsv | pick '.events[] | [.term, .mine]')" '["Purple toenail syndrome",1]'
}

@test "a review's heading is blamed in every window of a long post" {
    jq -nc --arg text "$(repeat 200 'We went out for lunch. ')It gave me a terrible headache." \
        '{$text, drugs: [{text: "Seroquel", substance: "Seroquel"}]}' | adrner | adrrel >out
    same "$(pairs <out)" 'quetiapine=headache'
}

@test "odd posts pass through the network" {
    printf '%s\n' '{"text":""}' '{"text":"\u200b"}' '{"text":"😀 é\n\n#x @y"}' '{"text":"","drugs":[{"substance":"x"}],"events":[{}]}' \
        '{"text":"a  b","drugs":[{"start":1,"end":2,"substance":"x"}],"events":[{"start":2,"end":3}]}' >in
    same "$(adrner in | adrrel --keep-all | wc -l) $(adrrel --keep-all in | wc -l) $(adrner --given-events in | wc -l)" '5 5 5'
}

@test "a BLSTM and a relation model that 0.1.0 trained run with --models alone" {
    old=$fixtures/models-0.1.0/default
    posts 'zoloft left pen today' 'zoloft right pen today' 'zoloft under pen today' | adrner --models "$old" >tagged
    same "$(pick '[.events[] | .text, .role, .source]' <tagged)" '["pen","adr","blstm"] ["pen","indication","blstm"] []'
    same "$(adrrel --models "$old" tagged | pick .text)" '"zoloft left pen today"'
}

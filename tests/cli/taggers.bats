#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# "pen" is a reaction after "left" and an indication after "right": no shipped model knows that.
invented_gold() {
    jq -nc 'range(120) as $i | (["left", "right", "under"][$i % 3]) as $cue
        | "\(["we saw", "then", "a cat and a"][$i / 3 % 3]) \($cue) " as $start
        | {id: "p\($i)", text: "\($start)pen today", gold: {events: [select($cue != "under")
            | {start: ($start | length), end: ($start | length + 3), role: (if $cue == "left" then "adr" else "indication" end)}]}}'
}

small=(-c cocos -s adrner.blstm.units=16 -s adrner.blstm.width=12 -s adrner.blstm.epochs=12
    -s adrner.blstm.input_dropout=0.1 -s adrner.blstm.rate=0.01 -s adrner.crf.clusters=2 -s adrvec.iterations=1)

roles() {
    posts 'so left pen today' 'so right pen today' 'so under pen today' | adrner "$@" | pick '[.events[] | .text, .role]'
}

@test "each variant of the BLSTM, and the CRF, learns reactions and indications from context" {
    invented_gold >gold
    for choice in adrner.blstm.variant=M{1,2,3} adrner.engines=crf; do
        adrner "${small[@]}" -s "$choice" --train m gold
        same "$(roles "${small[@]}" -s "$choice" --models m)" '["pen","adr"] ["pen","indication"] []'
    done
}

@test "training repeats for a seed, and stops early with the best epoch" {
    invented_gold >gold
    adrner "${small[@]}" --train a gold
    adrner "${small[@]}" --train b gold
    adrner "${small[@]}" --train c -s training.seed=2 gold
    cmp {a,b}/blstm-cocos.model
    run -1 cmp -s {a,c}/blstm-cocos.model
    for epochs in 100 1000000; do
        adrner "${small[@]}" --train $epochs --dev gold -s adrner.blstm.epochs=$epochs gold
    done
    cmp {100,1000000}/blstm-cocos.model
}

@test "vectors of any width serve, and a model refuses other vectors than its own" {
    invented_gold >gold
    printf '%s\n' 'left 1 0 0 0 0' 'right 0 1 0 0 0' 'under 0 0 1 0 0' 'pen 0 0 0 1 0' 'today 0 0 0 0 1' | adrvec --train m
    adrner "${small[@]}" --models m --train m gold
    same "$(roles -c cocos --models m)" '["pen","adr"] ["pen","indication"] []'
    run -1 adrner --models m </dev/null
    has "$output" "was trained with another vectors.model"
}

# bats test_tags=slow
@test "a tagger needs gold with offsets" {
    for engine in blstm crf pos; do
        run -1 adrner -c cocos -s adrner.engines=$engine --train m <<<'{"text":"a","gold":{"ae":true}}'
        has "$output" "needs gold"
    done
}

@test "every engine works by one setting" {
    for engine in dictionary lexicon crf blstm network; do
        same "$(posts 'Seroquel gave me a terrible headache' | adrner -s adrner.engines=$engine |
            pick '.events[] | [.term, .role, .source]')" "[\"Headache\",\"adr\",\"$engine\"]"
    done
    same "$(posts 'I love the dog !' | adrner -s adrner.engines=pos | pick .pos)" '["O","V","D","N",","]'
}

@test "the lexicon fires on stems in any order, without function words" {
    printf 'term\tname\nSore\taching of the joints\n' >lexicon.tsv
    same "$(posts 'my joint really aches ok' 'my joint' |
        adrner -s adrner.engines=lexicon -s terms.starter=false -s terms.events=lexicon.tsv |
        pick '[.events[] | .text, .term]')" '["joint really aches","Sore"] []'
}

@test "neither shard, threads, cache nor int8 kernel changes a byte" {
    head -n 300 "$written" | twtok >records
    for engines in dictionary,{blstm,network}; do
        adrner -s adrner.engines="$engines" -j 1 records >expected
        split -l 7 --filter='cat; sleep 0.01' records | adrner -s adrner.engines="$engines" -j 3 -s adrner.blstm.cache=5 | cmp - expected
        adrner -s adrner.engines="$engines" -s adrner.blstm.cache=0 records | cmp - expected
        if grep -qw avx2 /proc/cpuinfo; then
            adrner -s adrner.engines="$engines" -s kernel=avx2 records | cmp - expected
        fi
    done
    same "$(adrner -s kernel=float records | jq -s 'map(.events[] | select(.role == "adr")) | length > 100')" true
}

@test "the end of a long post is tagged" {
    same "$(posts "$(repeat 3000 'we went out for lunch. ') Seroquel gave me a terrible headache" |
        adrner -s adrner.engines=blstm | pick '.events[-1] | [.term, .start > 60000]')" '["Headache",true]'
}

@test "--given-events codes by the whole terminology, finds nothing new, and can leave a span uncoded" {
    printf 'term\nPurple toenail syndrome\n' >own.tsv
    echo '{"text":"toenails purple, qzxjv, headache, rash","events":[{"start":0,"end":15,"mine":1},
        {"start":17,"end":22,"term":"Old"},{"start":24,"end":32,"role":"indication"}]}' | jq -c . |
        adrner --given-events -s adrner.engines=dictionary -s terms.events=own.tsv >out
    same "$(pick '.events[] | [.term, .mine, .role]' <out)" \
        '["Purple toenail syndrome",1,"adr"] [null,null,"adr"] ["Headache",null,"indication"]'
    same "$(pick '[.events[].term_score] | [.[0] > 0.4 and .[0] < 1, .[1], .[2]]' <out)" '[true,null,1]'
}

@test "subwords let the BLSTM read a misspelling as the word that it is near" {
    jq -nc '(("headache", "nausea", "insomnia", "dizziness") | [., "adr"]), (("pictures", "birthday", "football", "computer") | [., "other"]) |
        range(12) as $_ | {text: "it is \(.[0])", gold: {events: [{start: 6, end: (6 + (.[0] | length)), role: .[1]}]}}' >gold
    tagged() {
        own=(-s adrner.engines=blstm -s adrner.blstm.hints=false -s adrner.blstm.units=8 -s adrner.blstm.threshold=0.5 -s training.holdout=0)
        adrner "${own[@]}" -s adrner.blstm.epochs=60 -s adrner.blstm.subwords="$1" --train m gold
        posts 'it is headachhe' 'it is footbawl' 'it is dizzinezs' 'it is computerz' | adrner "${own[@]}" --models m | pick '.events | length'
    }
    same "$(tagged true)" '1 0 1 0'
    [[ $(tagged false) =~ ^(0 0 0 0|1 1 1 1)$ ]]
}

@test "the coder learns the gold's terms for words that mean nothing to it" {
    jq -nc 'range(40) | (["zorp", "Nausea"], ["blim", "Insomnia"]) | {text: .[0], gold: {events: [{start: 0, end: 4, term: .[1]}]}}' >gold
    printf 'term\tname\nNausea\tqueasy\nInsomnia\tsleepless\nRash\tspots\n' >few.tsv
    own=(--given-events -s adrner.engines=dictionary -s terms.starter=false -s terms.events=few.tsv -s adrner.coder.threshold=0.1)
    printf '{"text":"%s","events":[{"start":0,"end":4}]}\n' zorp blim >in
    adrner "${own[@]}" --train m gold
    same "$(adrner "${own[@]}" --models m in | pick '.events[].term')" '"Nausea" "Insomnia"'
}

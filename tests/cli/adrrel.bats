#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

@test "the sample dump gives its five reactions" {
    same "$(pipe "$sample" | pairs)" \
        'gabapentin=dizziness;lisinopril=cough;montelukast=nightmare;sertraline=nausea;tirzepatide=dyspepsia;tirzepatide=eructation'
}

@test "exactly the events of accepted pairs have the role adr" {
    twtok "$written" | adrner | adrrel --keep-all >out
    grep -q '"role":"adr"' out
    same "$(jq -s 'all([.events | to_entries[] | select(.value.role == "adr").key]
        == ([.relations[].event] | unique))' out)" true
    same "$(jq -s 'all((.relations - .candidates) == [] and (.relations == []) == has("rejected"))' out)" true
}

@test "all-pairs accepts each event with each substance" {
    posts 'no rash or nausea on Zoloft (sertraline) or Prozac' | adrner -s adrner.engines=dictionary |
        adrrel -s adrrel.engine=all-pairs >out
    same "$(pairs <out)" 'fluoxetine=nausea;fluoxetine=rash;sertraline=nausea;sertraline=rash'
    same "$(pick '[.relations[].drug]' <out)" '[0,2,0,2]'
}

@test "the logistic engine tries an event with its nearest drugs only" {
    posts 'Paxil, Lexapro, then Prozac, rash, and later Zoloft' | adrner -s adrner.engines=dictionary |
        adrrel --keep-all -s adrrel.engine=logistic -s adrrel.logistic.nearest_drugs=2 >out
    same "$(pick '[.candidates[].drug]' <out)" '[2,3]'
}

@test "the user's own drugs and events are paired, and keep their keys" {
    adrrel >out <<'END'
{"text":"it gave me a terrible rash","drugs":[{"substance":"x","atc":"A"}],"events":[{"start":22,"end":26,"term":"Rash","code":7}]}
END
    same "$(pick '[.drugs[0].atc, .events[0].code, .events[0].role, .relations[0].drug]' <out)" '["A",7,"adr",0]'
}

@test "lack of effect and overdose are reported unless turned off" {
    printf '%s\n' "the Zofran didn't work at all for me" 'I accidentally overdosed on tramadol last night' >in
    same "$(pipe in | pairs | sed 's/accidental //')" 'ondansetron=drug ineffective;tramadol=overdose'
    echo 'terms: {report_special: false}' >off.yaml
    same "$(ADRPIPE_CONFIG=off.yaml pipe in | pairs)" none
}

@test "a post with thousands of drugs and events has a few pairs for each event" {
    repeat 2000 'Zoloft gave me a rash and Prozac gave me nausea. ' | twtok |
        adrner -s adrner.engines=dictionary | adrrel --keep-all >out
    same "$(pick '[(.events | length), (.candidates | length | . >= 4000 and . <= 8000)]' <out)" '[4000,true]'
}

@test "the table of what a drug is taken for makes an indication likelier" {
    printf 'substance\tterm\nsertraline; fluoxetine\tRash; Acne\n' >uses.tsv
    score() {
        posts 'ugh this rash, day 3 of Zoloft' | adrner "$@" | jq '.events[0].score | numbers'
    }
    same "$(jq -n "$(score -s terms.indications=uses.tsv) < $(score -s terms.indications=)")" true
}

@test "a stretched word gets the term of the plain one" {
    same "$(posts 'benadryl got me sleeeepy' | adrner | adrrel | pairs)" diphenhydramine=somnolence
}

@test "drugs and reactions that take turns each keep to their own" {
    same "$(posts 'gabapentin makes me dizzy, metformin gives me diarrhea' | adrner | adrrel | pairs)" 'gabapentin=dizziness;metformin=diarrhoea'
    same "$(posts 'I got a rash from Lamictal and nausea from Zoloft' | adrner | adrrel | pairs)" 'lamotrigine=rash;sertraline=nausea'
}

@test "in a long post, a drug of another sentence is not blamed too" {
    local text='I have been on Toviaz for three weeks and it gave me a very dry mouth and heartburn.'
    text+=' It does what it should, and I can sit through a whole film again without getting up.'
    text+=' I will ask my doctor about it on Monday. Before this I was on Vesicare.'
    same "$(posts "$text" | adrner | adrrel | pairs)" 'fesoterodine=dry mouth;fesoterodine=dyspepsia'
}

@test "a comparison with flu or sunburn is neither of those" {
    printf '%s\n' 'after one Macrobid I thought I had the flu' 'niacin made my face look like a sunburn' >in
    same "$(pipe in | pairs)" 'niacin=erythema;nitrofurantoin=influenza like illness'
}

@test "pregnancy is what a fertility drug is taken for" {
    same "$(posts 'Clomid worked, I am 8 weeks pregnant' | adrner | adrrel | pairs)" none
}

@test "an indication keeps the drugs that treat it, and they must be the record's" {
    record() { echo "{\"text\":\"a\",\"drugs\":[{\"substance\":\"x\"}],\"events\":[{\"role\":\"indication\",\"treated_by\":$1}],\"relations\":[]}"; }
    echo 'a key of sixteen bytes or more' >key
    same "$(record '[0]' | adruniq --aggregate key | pick '.events[0].treated_by')" '[0]'
    for wrong in '[1]' '["x"]' 0; do
        run -3 adrrel < <(record "$wrong")
        has "$output" treated_by
    done
}

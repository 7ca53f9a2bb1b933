#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

@test "brat: fragments, negation, names and relations become gold" {
    same "$(adrconv "$fixtures/annotations" | pick '[.id, .gold.ae, .gold.drugs[].substance, (.gold.events[] | [.text, .role, .term]), .gold.relations]')" \
        '["post",true,"sertraline",["panic","indication",null],["sore, red eyes","adr","Eye pain"],["rash","other",null],[{"drug":0,"event":1}]]'
}

@test "CoNLL: BIO and IO tags become gold, or parts of speech" {
    same "$(adrconv "$fixtures/annotations/posts.conll" | pick '[.text, .gold.ae, [.gold.events[] | .text, .role]]')" \
        '["Zoloft #fail dry mouth rash",true,["dry mouth","adr","rash","adr"]] ["for panic",false,["panic","indication"]]'
    same "$(printf 'a/b\tN\n!\t,\n' | adrconv --from conll --pos | pick '[.tokens, .gold.pos]')" '[[[0,3],[4,5]],["N",","]]'
}

@test "SMM4H: one table with a header, or files of tweets, classes and spans" {
    same "$(adrconv "$fixtures/annotations/spans.tsv" | pick '[.gold | .ae, [.events[].term], (.relations | length)]')" '[true,["rash","pruritus"],2] [false,[],0]'
    printf '1\ta rash\n2\tfine\n3\tunmarked\n' >tweets.tsv
    printf '1\tADE\n2\tnoADE\n3\tADE\n' >class.tsv
    printf '1\tADE\t2\t6\trash\r\n' >spans.tsv
    same "$(adrconv spans.tsv class.tsv tweets.tsv | pick '[.id, .gold.ae, (.gold.events | values | length)]')" '["1",true,1] ["2",false,0] ["3",true]'
}

@test "gold whose offsets do not match its text is refused with its line" {
    cp "$fixtures"/annotations/post.* .
    sed -i 's/39 43/38 42/' post.ann
    run -3 adrconv post.ann
    same "$output" "adrconv: post.ann:5: the offsets do not match the annotation's text"
    run -3 --separate-stderr adrconv --from smm4h <(sed 's/18\t22/17\t21/' "$fixtures/annotations/spans.tsv")
    same "$(pick .id <<<"$output")" '"2"'
    has "$stderr" ':3: the offsets do not match'
    run -3 adrconv --from conll <<<'a B-Mystery'
    has "$output" ':1: a type that is in none of'
}

@test "gold survives brat whole, also with CRLF, and its spans survive CoNLL" {
    { head -n 40 "$written" && printf '%s\n' '{"id":"../at://x","text":"a\nb c\n","gold":{"events":[{"start":0,"end":3,"text":"a\nb","role":"adr"}]}}'; } >gold
    essence() {
        jq -Sc '[.id, .text, .gold.events, .gold.drugs // [], .gold.relations // []]' | sort
    }
    adrconv --to brat --out brat gold
    diff <(adrconv brat | essence) <(essence <gold)
    sed -i 's/$/\r/' brat/*.{txt,ann}
    diff <(adrconv brat | essence) <(essence <gold)
    run -1 adrconv --to brat --out brat gold
    adrconv --to conll gold >gold.conll
    same "$(adrconv gold.conll | jq -c '. + .gold' | adreval --level span-strict gold | pick .f1)" 1
}

@test "SMM4H: an annotation that cannot be placed is refused, and is no negative" {
    for row in '\t6\tADR\trash' '2\t\tADR\trash' '\t\tADR\t'; do
        run -3 --separate-stderr adrconv --from smm4h < <(printf 'id\tbegin\tend\ttype\tspan\ttext\n1\t%b\ta rash\n' "$row")
        same "$output" ""
        has "$stderr" ':2: an annotation lacks its offsets'
    done
    same "$(printf 'id\tstart_offset\tend_offset\ttext\n1\t2\t6\ta rash\n' | adrconv --from smm4h | pick '.gold.events[].text')" '"rash"'
    run -3 adrconv --from smm4h < <(printf 'id\tfrom\tto\ttext\n1\t2\t6\ta rash\n')
    has "$output" 'no file has a class or spans'
}

@test "brat: a negation goes by its value, and reaches through an event" {
    echo 'Zorpex rash' >post.txt
    gold_with() {
        printf 'T1\tDrug 0 6\tZorpex\nT2\tADR 7 11\trash\nE1\tADR:T2\nR1\tCauses Arg1:T1 Arg2:E1\nA1\t%s\n' "$1" >post.ann
        adrconv post.ann | pick '.gold | [.events[].role, (.relations | length)]'
    }
    same "$(gold_with 'Negated T2 false') $(gold_with 'Severity T2 true')" '["adr",1] ["adr",1]'
    for attribute in 'Negated T2 True' 'Negation E1' 'Assertion T2 Negated'; do
        same "$attribute $(gold_with "$attribute")" "$attribute "'["other",0]'
    done
    same "$(gold_with 'Negated R1')" '["adr",0]'
    run -3 gold_with 'Negated T2 perhaps'
    run -3 gold_with 'Negated E2'
}

@test "brat: a text without annotations is reported" {
    cp "$fixtures"/annotations/post.* .
    echo 'a rash' | tee README.txt >other.txt
    run -3 --separate-stderr adrconv .
    same "$(pick .id <<<"$output") ${#stderr_lines[@]}" '"post" 1'
    has "$stderr" 'other.txt:1: no .ann file'
}

# Each post's id, verdict, drugs, events and pairs.
gold_of() {
    adrconv "$@" | pick '[.id, (.gold | .ae, [.drugs[]?.text], [.events[]? | "\(.text)/\(.role)"], [.relations[]? | [.drug, .event]])]'
}

@test "Doccano: triples, entities with relations, and classes" {
    same "$(gold_of "$fixtures/annotations/doccano.jsonl")" \
        '["1",true,["Zorpex"],["hiccups/adr"],[]] ["2",true,["Zorpex","Quellin"],["gout/indication","cramp/adr"],[[1,1]]] ["3",false,[],[],[]] ["4",true,[],[],[]] ["5",false,[],[],[]]'
    # An empty list of spans says that there is no reaction; a class says nothing of spans.
    same "$(adrconv "$fixtures/annotations/doccano.jsonl" | pick '.gold | has("events")')" 'true true true false false'
}

@test "Prodigy: accepted spans, relations and choices are gold, and the rest is left out" {
    same "$(gold_of --stats stats "$fixtures/annotations/prodigy.jsonl")" \
        '["p1",true,["Zorpex"],["dry eyes/adr"],[[0,0]]] ["p2",false,[],[],[]] ["p5",false,[],[],[]] ["p6",true,[],[],[]] ["p7",false,[],[],[]]'
    same "$(pick '[.read, .written, .dropped.skipped]' <stats)" '[7,5,2]'
}

@test "Label Studio: tasks, on one line or many, and the short form" {
    expected='["r9",true,["Zorpex"],["sore gums/adr","fever/other"],[[0,0]]] ["12",false,[],[],[]] ["14",true,[],["itch/adr"],[]]'
    same "$(gold_of "$fixtures/annotations/label-studio.json")" "$expected"
    same "$(jq -c . "$fixtures/annotations/label-studio.json" | gzip | gold_of)" "$expected"
    same "$(jq '.[3].annotations[0].ground_truth = false' "$fixtures/annotations/label-studio.json" | adrconv 2>&1 >/dev/null)" \
        'adrconv: 1 posts were annotated more than once, with no ground truth; each has its last annotation'
    printf %s '[{"id":1,"post":"all is well","annotation_id":5},
           {"id":2,"text":"an\nitch","annotation_id":6,"marks":[{"start":0,"end":7,"text":"an\\nitch","labels":["ADR"]}]}]' >short.json
    same "$(gold_of short.json)" '["1",false,[],[],[]] ["2",true,[],["an\nitch/adr"],[]]'
}

@test "offsets may count an emoji as one or as two" {
    for offsets in 5,9 7,11; do
        same "$(gold_of <<<'{"id":1,"text":"🤢🤢 a rash today","label":[['$offsets',"ADR"]]}')" '["1",true,[],["rash/adr"],[]]'
    done
    run -3 adrconv <<<'{"text":"🤢🤢🤢🤢🤢 rash itch okay","label":[[11,15,"ADR"]]}'
    has "$output" 'as one or as two'
    same "$(gold_of <<<'{"id":1,"text":"🤢🤢🤢🤢🤢 rash itch okay","spans":[{"start":11,"end":15,"text":"rash","label":"ADR"}]}')" '["1",true,[],["rash/adr"],[]]'
}

@test "labels that cannot be understood are refused, and never give empty gold" {
    while IFS='|' read -r message item; do
        run -3 --separate-stderr adrconv <<<"$item"
        same "$output" ""
        has "$stderr" "$message"
    done <<'END'
no gold, findings or labels|{"text":"a rash","marks":{"ADR":"rash"}}
a type that is in none|{"text":"a rash","label":[[2,6,"Mystery"]]}
a type that is in none|{"text":"a rash","annotations":[{"label":2,"start_offset":2,"end_offset":6}]}
a class that is in neither|{"text":"a rash","label":["Sad"]}
do not lie within|{"text":"a rash","label":[[2,7,"ADR"]]}
do not match|{"text":"a rash","spans":[{"start":2,"end":6,"text":"itch","label":"ADR"}]}
lacks its offsets|{"text":"a rash","spans":[{"token_start":1,"label":"ADR"}]}
names a span|{"text":"a rash","entities":[],"relations":[{"from_id":1,"to_id":2}]}
say both|{"text":"a rash","entities":[[2,6,"ADR"]],"cats":["noADR"]}
yes or no on one span|{"text":"a rash","spans":[{"start":2,"end":6,"label":"ADR"}],"answer":"accept","_view_id":"ner"}
nobody has annotated|[{"data":{"text":"a rash"},"annotations":[]}]
no gold, findings or labels|[{"text":"a rash","annotation_id":1,"mood":"Hurt"}]
not labels on plain text|[{"data":{"text":"a rash"},"annotations":[{"result":[{"type":"hypertextlabels"}]}]}]
which key holds the text|{"one":"a rash","two":"an itch","label":[[2,6,"ADR"]]}
END
    run -1 adrconv <<<$'text,label\na rash,ADR'
    has "$output" 'not JSON'
    same "$(posts 'a rash' | adrconv --to conll | tail -n 2)" $'rash\tO'
}

@test "a record's facts stay in its gold" {
    same "$(adrconv <<<'{"text":"a","events":[],"facts":{"hospital":true}}' | pick .gold.facts.hospital)" true
}

@test "CoNLL: a first column that counts the tokens is not the text" {
    for gap in $'\t' '  '; do
        same "$(printf '%s\n' '# newdoc' '1 Zorpex B-Drug' '2 5 O' '3 hiccups B-ADR' '' '0 ouch O' | sed "s/ /$gap/g" | adrconv --from conll | pick '[.text, .gold.ae]')" \
            '["Zorpex 5 hiccups",true] ["ouch",false]'
    done
    same "$(printf '1 CD O\n\n2 CD O\nrashes NNS B-ADR\n' | adrconv --from conll | pick .text)" '"1" "2 rashes"'
    printf '%s\t%s\t_\t%s\t_\t_\t_\t_\t_\t_\n' 1-2 cannot _ 1 can AUX 2 not PART >a.conllu
    same "$(adrconv --pos a.conllu | pick '[.text, .gold.pos]')" '["can not",["AUX","PART"]]'
}

@test "CoNLL: a long file loses no post, and a fault has its line" {
    { repeat 30000 $'a\tO\r\nrash\tB-ADR\r\n\r\n' && printf 'a\tO\nb\tB-Mystery\n'; } >long.conll
    run -3 --separate-stderr adrconv long.conll
    same "${#lines[@]} $(sort -u <<<"$output" | pick .text)" '30000 "a rash"'
    has "$stderr" 'long.conll:90002: a type'
}

@test "brat: an event's arguments are a pair" {
    echo 'Zorpex took rash Quellin caused' >post.txt
    pairs_with() {
        printf '%b\n' 'T1\tDrug 0 6\tZorpex' 'T2\tVerb 7 11\ttook' 'T3\tADR 12 16\trash' 'T4\tDrug 17 24\tQuellin' 'T5\tVerb 25 31\tcaused' "$@" >post.ann
        adrconv -s adrconv.ignore=Verb,Unrelated post.ann | pick '[.gold.ae, (.gold.relations[]? | .drug)]'
    }
    same "$(pairs_with 'E1\tADR:T3 Cause:T4')" '[true,1]'
    same "$(pairs_with 'E1\tADR:T3 Cause:T4 Cause2:T1' 'R1\tCauses Arg1:T4 Arg2:E1')" '[true,1,0]'
    same "$(pairs_with 'E1\tVerb:T5 Effect:T3 Treatment:E2' 'E2\tVerb:T2 Drug:T1')" '[true,0]'
    same "$(pairs_with 'E1\tVerb:T5 Effect:T3 Cause:T4' 'A1\tNegated E1')" '[false]'
    same "$(pairs_with 'R1\tUnrelated Arg1:T1 Arg2:T3')" '[true]'
    run -3 pairs_with 'E1\tADR:T3 Cause:T9'
}

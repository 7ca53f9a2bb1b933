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

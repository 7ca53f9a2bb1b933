#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

substances() {
    adrner "$@" | pick '[.drugs[].substance]'
}

terms() {
    adrner -s adrner.engines=dictionary | pick '[.events[].term]'
}

@test "spans count code points and slice the text" {
    same "$(posts '😵 Séroquel → sleep paralysis' | adrner -s adrner.engines=dictionary | pick '.drugs[], .events[]')" \
        '{"start":2,"end":10,"text":"Séroquel","substance":"quetiapine"} {"start":13,"end":28,"text":"sleep paralysis","term":"Sleep paralysis","role":"adr","score":1,"source":"dictionary"}'
    same "$(adrner "$written" | jq -sc 'map(. as $p | (.drugs + .events)[] | select(.start) | $p.text[.start:.end] == .text) | unique')" '[true]'
}

@test "the longest match wins" {
    same "$(posts 'Tylenol PM' | substances)" '["acetaminophen|diphenhydramine"]'
    same "$(posts 'back pain' 'a pain killer' | terms)" '["Back pain"] []'
}

@test "names are found in hashtags, hyphenated, plural and stretched" {
    same "$(posts '#AdderallProblems' 'anti-depressants' "prozac's" 'lithium-induced' | substances)" \
        '["amphetamine|dextroamphetamine"] ["antidepressant"] ["fluoxetine"] ["lithium"]'
    same "$(posts '#hairloss' 'diiiizzyyyy' 'gained 15lbs' 'her head really hurts' "I'll go" | terms)" \
        '["Alopecia"] ["Dizziness"] ["Weight increased"] ["Headache"] []'
}

@test "misspelt drugs are found" {
    same "$(posts 'seraquil' 'metforman' 'ozempik' 'zanex' 'amitryptiline' | substances)" \
        '["quetiapine"] ["metformin"] ["semaglutide"] ["alprazolam"] ["amitriptyline"]'
    same "$(posts 'metforman' | substances -s terms.misspellings=false)" '[]'
}

@test "ordinary words and handles are not drugs" {
    same "$(posts 'ambient lyrics, a concerto, an insulting insulator, serotonin inhaled #ambientmusic @xanax' | substances)" '[]'
}

@test "ambiguous names are pruned, unless kept or plainly taken; stopped names never match" {
    printf 'name\tsubstance\nToday\tnonoxynol\nSunshine\tsolarol\n' >mine.tsv
    posts 'today, sunshine and aspirin' >in
    same "$(substances -s terms.drugs=mine.tsv in)" '["acetylsalicylic acid"]'
    same "$(substances -s terms.drugs=mine.tsv -s terms.keep=today -s terms.stop=aspirin in)" '["nonoxynol"]'
    same "$(posts 'we need a plan b' 'took plan b' 'Sonata 10mg' 'taking today off' | substances -s terms.drugs=mine.tsv)" \
        '[] ["levonorgestrel"] ["zaleplon"] []'
}

@test "a user's dictionary adds to the starter, wins over it, and brings its codes" {
    mkdir conf
    printf 'substance\tnames\nGlimmerine\tglimmer{ex,ol}; zoloft\n' >conf/drugs.tsv
    printf 'term\tpt\thlt\tsoc\nHeadache\t19000001\tInvented aches\tInvented organs\n' >conf/events.tsv
    printf 'terms:\n  drugs: drugs.tsv\n  events: [events.tsv]\n' >conf/mine.yaml
    posts 'glimmerol, glimerex, Zoloft, Prozac: my head hurts' >in
    same "$(substances -c conf/mine.yaml in)" '["glimmerine","glimmerine","glimmerine","fluoxetine"]'
    same "$(substances -c conf/mine.yaml -s terms.starter=false in)" '["glimmerine","glimmerine","glimmerine"]'
    same "$(adrner -c conf/mine.yaml in | pick '.events[0] | [.pt, .hlt, .soc]')" \
        '["19000001","Invented aches","Invented organs"]'
}

@test "a dictionary as a spreadsheet saves it reads the same" {
    printf '\xef\xbb\xbfOur drugs\t\t\r\n\r\nNote\t"Substance"\t NAME \r\n\t"glimmerine"\t"Glimmerex"\t\r\n\t\t\r\n' >saved.tsv
    same "$(posts glimmerex | substances -s terms.drugs=saved.tsv)" '["glimmerine"]'
}

@test "a broken dictionary is refused with its line" {
    for contents in 'name,brand\na,b' 'brand\tsubstance\na\tb' 'name\tsubstance\na\t' \
        'name\tsubstance\na\tb\tc' 'names\tsubstance\n{a\tb' 'name\tsubstance\ncaf\xe9\tb'; do
        printf '%b\n' "$contents" >bad.tsv
        run -2 adrner -s terms.drugs=bad.tsv </dev/null
        has "$output" bad.tsv:
    done
}

@test "cues give a first guess at the role" {
    posts 'gave me a rash' 'no rash yet' 'cream for my rash' 'what if I get a rash' 'not fun. Rash again' |
        adrner -s adrner.engines=dictionary >out
    same "$(pick '.events[].role' <out)" '"adr" "other" "indication" "other" "adr"'
}

@test "a second run replaces its keys, clears relations and keeps the rest" {
    echo '{"text":"Zoloft gave me a rash","mine":[1.50,{"a":null}],"drugs":[{"substance":"from metadata"}]}' | adrner >once
    has "$(cat once)" '"mine":[1.50,{"a":null}]'
    same "$(pick '[.drugs[].substance]' <once)" '["from metadata","sertraline"]'
    adrrel --keep-all -s adrrel.threshold=1 once | adrner --keep-all | cmp - once
}

@test "spans and tokens that do not fit the text are refused" {
    for keys in '"tokens":[[0,9]]' '"tokens":[[1,2],[0,1]]' '"tokens":["abc"]' \
        '"drugs":[{"start":0,"end":2,"text":"bc"}]' '"events":[{"start":2,"end":4}]' \
        '"events":[{"role":"x"}]' '"relations":[{"drug":0,"event":0}]'; do
        run -3 --separate-stderr adrner <<<"{\"text\":\"abc\",$keys}"
        same "$output" ""
    done
}

@test "inference never reads gold" {
    twtok --keep gold "$written" | adrfilter | adrner | adrrel | jq -c 'del(.gold)' >with
    pipe "$written" | jq -c . | cmp - with
}

@test "the starter dictionaries have their promised size, and their lists name their terms" {
    terms=$source_root/conf/terms
    [ "$(grep -v '^#' "$terms/drugs.tsv" | cut -f 1 | grep -vc '|')" -gt 1500 ]
    grep -v '^#' "$terms/events.tsv" | cut -f 1 | sort >known
    [ "$(uniq known | wc -l)" -gt 3000 ]
    same "$(uniq -d known)" ""
    same "$(grep -hv '^#' "$terms"/{pregnancy,serious,special-situations}.txt | sort -u | comm -23 - known)" ""
}

# The substance of each heading.
headings() {
    jq -nc '$ARGS.positional[] | {text: "It helps", product: .}' --args "$@" |
        twtok --field text=text --field drug=product | adrner -s adrner.engines=dictionary |
        jq -r '.drugs[0].substance' | paste -s -d ';' -
}

@test "a heading resolves whatever strength, form or maker stands around the name" {
    same "$(headings 'Necon 1/35 (28)' 'tri-sprintec 28' 'Metoprolol Succinate ER 25 mg oral tablet')" \
        'ethinylestradiol|norethisterone;ethinylestradiol|norgestimate;metoprolol'
    same "$(headings 'Apo-Sertraline' 'generic Zoloft 50mg' 'Sonata' 'Antibiotic: amoxicillin' 'bacitracin zinc')" \
        'sertraline;sertraline;zaleplon;amoxicillin;bacitracin'
}

@test "a heading with a hyphen between substances is a combination" {
    same "$(headings 'amlodipine-benazepril' 'Fioricet-Codeine' 'Zoloft - antidepressant')" \
        'amlodipine|benazepril;acetaminophen|butalbital|caffeine|codeine;sertraline'
}

@test "an unknown heading keeps its own name, without its dose" {
    same "$(headings 'Zorpex 25 mg tablet' 'ZORPÉX (50mcg)' 'Zorpex inhaler' 'ZX 133' '10 mg' 'Prenatal Plus')" \
        'zorpex;zorpéx;zorpex inhaler;zx 133;10 mg;prenatal vitamin'
}

@test "names are found with a clitic, in hashtags and after a verb of taking" {
    same "$(posts "Xanax'd out" '#brain_zaps from #lexaprosideeffects' '#ZoloftWithdrawal' \
        'took a Plan B' 'Plan B made me throw up' 'my retina hurts' 'we need a plan B' |
        adrner -s adrner.engines=dictionary | pick '[.drugs[].substance]')" \
        '["alprazolam"] ["escitalopram"] ["sertraline"] ["levonorgestrel"] ["levonorgestrel"] [] []'
    same "$(posts '#ZoloftWithdrawal' '#painkillers' | adrner -s adrner.engines=dictionary | pick '[.events[].term]')" \
        '["Withdrawal syndrome"] []'
}

@test "a name does not run over a line break, and a stop word covers its own form" {
    same "$(printf '%s\n' '{"text":"Zoloft dry\nmouth"}' | adrner -s adrner.engines=dictionary | pick '[.events[].term]')" '[]'
    same "$(posts 'headaches headache' | adrner -s adrner.engines=dictionary -s terms.stop=headaches | pick '[.events[].text]')" \
        '["headache"]'
}

@test "an output never overwrites a dictionary or another option's file" {
    printf 'substance\nzorpine\n' | tee drugs.tsv >dev
    run -2 adrner -s terms.drugs=drugs.tsv --stats drugs.tsv </dev/null
    run -2 adrner --train m --dev dev --rejects dev </dev/null
    same "$(cat drugs.tsv dev | wc -l)" 4
}

@test "the words and cut-offs of matching are settings" {
    found() {
        posts "$1" | adrner -s adrner.engines=dictionary "${@:2}" | pick '[.drugs[].substance, .events[].term]'
    }
    same "$(found 'my head bloody hurts')" '["Pain"]'
    same "$(found 'my head bloody hurts' -s terms.matching.fillers=Bloody)" '["Headache"]'
    same "$(found 'popped plan b')" '[]'
    same "$(found 'popped plan b' -s terms.matching.taking=popped)" '["levonorgestrel"]'
    same "$(found seroquil)" '["quetiapine"]'
    same "$(found seroquil -s terms.matching.shortest_misspelling=9)" '[]'
    run -2 adrner -s 'terms.matching.fillers=kind of' /dev/null
    has "$output" "terms.matching.fillers takes single words, and 'kind of' is not one"
}

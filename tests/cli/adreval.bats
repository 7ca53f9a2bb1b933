#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# Post a has two reactions, b one, and c and d none. The expected scores are worked by hand.
fixtures() {
    cat >gold <<'END'
{"id":"a","text":"zoloft: bad rash, itch","gold":{"ae":true,"drugs":[{"start":0,"end":6,"substance":"sertraline"}],"events":[{"start":8,"end":16,"role":"adr","term":"rash"},{"start":18,"end":22,"role":"adr","term":"pruritus"}],"relations":[{"drug":0,"event":0},{"drug":0,"event":1}]}}
{"id":"b","text":"prozac: tired","gold":{"ae":true,"drugs":[{"start":0,"end":6,"substance":"fluoxetine"}],"events":[{"start":8,"end":13,"role":"adr","term":"fatigue"}],"relations":[{"drug":0,"event":0}]}}
{"id":"c","text":"paxil for pain","gold":{"ae":false,"events":[],"relations":[]}}
{"id":"d","text":"hello","gold":{"ae":false}}
END
    cat >run <<'END'
{"id":"a","text":"zoloft: bad rash, itch","drugs":[{"start":0,"end":6,"substance":"Zoloft"}],"events":[{"start":12,"end":22,"role":"adr","term":"Rash","source":"dictionary"}],"relations":[{"drug":0,"event":0}]}
{"id":"b","text":"prozac: tired","drugs":[],"events":[{"role":"other","term":"Fatigue","source":"classifiers"}],"relations":[],"rejected":["adrfilter:relevance"]}
{"id":"c","text":"paxil for pain","drugs":[{"start":0,"end":5,"substance":"paroxetine"}],"events":[{"start":10,"end":14,"role":"adr","term":"Pain"}],"relations":[{"drug":0,"event":0}]}
END
}

counts() {
    adreval "$@" | pick '[.level, .tp, .gold, .found]'
}

@test "each level counts as its definition says" {
    fixtures
    same "$(counts gold <run)" '["post",1,2,2] ["span",1,3,2] ["span-strict",0,3,2] ["span-term",1,3,2] ["chars",8,17,14] ["term",1,3,2] ["code",1,3,2] ["pair",1,3,2] ["link",1,3,1] ["drug",1,2,1]'
    same "$(adreval --level pair gold run | pick '[.precision, .recall, .f1, .posts]')" '[0.5,0.3333,0.4,3]'
}

@test "span matching is the largest one-to-one, not the greedy one" {
    echo '{"id":"a","text":"0123456789","gold":{"events":[{"start":0,"end":9,"role":"adr"},{"start":1,"end":2,"role":"adr"}]}}' >gold
    echo '{"id":"a","text":"0123456789","events":[{"start":1,"end":3,"role":"adr"},{"start":5,"end":6,"role":"adr"},{"start":9,"end":10,"role":"adr"}]}' >run
    same "$(counts --level span gold run)" '["span",2,2,3]'
}

@test "with a hierarchy, true positives are counted apart for precision and recall" {
    fixtures
    printf 'term\thlt\nRash\tInvented skin\nPruritus\tInvented skin\n' >hierarchy.tsv
    adreval -s terms.events=hierarchy.tsv --level pair-hlt gold run >out
    same "$(pick '[.tp, .recalled, .precision, .recall, .f1]' <out)" '[1,2,0.5,0.6667,0.5714]'
}

@test "--losses blames each gold pair, and needs every record" {
    fixtures
    adreval --losses gold run >out
    same "$(pick 'select(.lost_to and .pairs > 0) | .lost_to' <out)" '"nothing" "filter+drug" "event"'
    same "$(pick 'select(.source) | [.source, .pairs]' <out)" '["any",2] ["learnt",1] ["dictionary",1] ["classifiers",1]'
    jq -c 'select(.id == "a").relations = [] | select(.id == "a").rejected = ["adrrel:score"]' run |
        adreval --losses gold >out
    same "$(pick 'select(.lost_to == "classifier").pairs, select(.stage).precision' <out)" '1 0.5 0'
    run -1 adreval --losses gold < <(head -n 1 run)
    has "$output" --keep-all
}

@test "scores by term and by drug, and the list of errors" {
    fixtures
    same "$(adreval --by term gold run | pick '[.term, .f1]')" '["rash",1] ["fatigue",0] ["pruritus",0] ["pain",0]'
    same "$(adreval --by drug gold run | pick '[.substance, .f1]')" '["sertraline",0.6667] ["fluoxetine",0] ["paroxetine",0]'
    same "$(adreval --errors --level pair gold run | pick '[.error, .id, .drug, .event]')" \
        '["missed","a","sertraline","pruritus"] ["missed","b","fluoxetine","fatigue"] ["spurious","c","paroxetine","pain"]'
}

@test "scoring can be limited to drugs, remapped, and done without offsets" {
    fixtures
    same "$(counts --drugs zoloft gold run | grep -oE '\["(post|term|pair)"[^]]*]' | paste -s -d ' ' -)" \
        '["post",1,1,1] ["term",1,2,1] ["pair",1,2,1]'
    printf 'from\tto\nPruritus\tRash\n' >remap.tsv
    same "$(counts --remap remap.tsv --level pair gold run)" '["pair",1,2,2]'
    jq -c 'del(.. | .start?, .end?)' gold >bare
    same "$(counts bare run)" '["post",1,2,2] ["term",1,3,2] ["pair",1,3,2]'
}

@test "precision at a prevalence follows Bayes' rule" {
    fixtures
    # Recall and the false positive rate are both a half, so precision is the prevalence.
    same "$(adreval --prevalence 0.02 --level post gold run | pick .precision_at_prevalence)" 0.02
}

@test "records that are not in the gold are reported" {
    fixtures
    run -3 --separate-stderr adreval --level post gold < <(printf '%s\n' '{"id":"z","text":"a"}' '{"id":"a","text":"a"}')
    has "${stderr_lines[0]}" "1: this record's id is not in the gold"
    has "${stderr_lines[1]}" "2: this record's text differs"
    same "$(pick .found <<<"$output")" 0
    run -1 adreval run run
}

@test "a table lines up, and shows a post's control characters as escapes" {
    fixtures
    same "$(adreval --table --level post gold run)" \
        "$(printf '%s\n' 'level  precision  recall  f1   tp  recalled  gold  found  posts' \
            'post   0.5        0.5     0.5   1         1     2      2      4')"
    echo '{"id":"a","text":"\u001b[2J","gold":{"ae":true}}' >gold
    has "$(adreval --table --errors gold </dev/null)" '\u001b[2J'
}

@test "gold without ids or roles joins by text, and its events are reactions" {
    echo '{"created_at":"2021-03-04T10:15:00+01:00","text":"Zoloft rash","gold":{"events":[{"start":7,"end":11}]}}' >plain
    same "$(twtok plain | adrner -s adrner.engines=dictionary | adreval --level span plain | pick .f1)" 1
    run -2 adreval --drugs zolfot plain </dev/null
    has "$output" 'zolfot is in neither'
}

# In the gold, post a is serious and post b is not. The run has them the other way round.
facts_fixtures() {
    cat >gold <<'END'
{"id":"a","text":"at 61, 5 mg: a stroke, rash","gold":{"ae":true,"drugs":[{"substance":"warfarin"}],"events":[{"term":"cerebrovascular accident"},{"term":"rash"}],"relations":[{"drug":0,"event":0},{"drug":0,"event":1}],"facts":{"patient":"other","sex":"male","hospital":true,"age":{"start":3,"end":5},"dose":{"start":7,"end":11}}}}
{"id":"b","text":"dead tired","gold":{"ae":false,"events":[],"relations":[]}}
END
    cat >run <<'END'
{"id":"a","text":"at 61, 5 mg: a stroke, rash","drugs":[{"substance":"warfarin"}],"events":[{"role":"adr","term":"Cerebrovascular accident"},{"role":"adr","term":"Rash"}],"relations":[{"drug":0,"event":0},{"drug":0,"event":1}],"facts":{"patient":"self","sex":"male","hospital":false,"age":{"start":0,"end":4},"onset":{"start":7,"end":11}}}
{"id":"b","text":"dead tired","drugs":[{"substance":"warfarin"}],"events":[{"role":"adr","term":"Death"}],"relations":[{"drug":0,"event":0}],"facts":{"patient":"self","death":true}}
END
}

@test "serious pairs, serious posts, facts and details are scored where the gold has facts" {
    facts_fixtures
    has "$(counts gold run)" '["grave",1,1,2] ["serious",0,1,1] ["fact",1,3,2] ["detail",1,2,2]'
    same "$(adreval --by term --level detail gold run | pick '[.term, .f1]')" '["age",1] ["dose",0] ["onset",0]'
    same "$(adreval --bootstrap 200 --level grave gold run | pick '[.f1_low, .f1_high]')" '[0,1]'
    echo Rash >serious.txt
    same "$(counts -s terms.serious=serious.txt --level grave gold run)" '["grave",1,1,1]'
}

@test "a post with leads alone scores as if it had been dropped" {
    facts_fixtures
    jq -c 'select(.id == "b") |= (.leads = .relations | .relations = [])' run >leads
    same "$(adreval gold leads)" "$(head -n 1 run | adreval gold)"
    jq -c 'select(.id == "a") |= (.leads = .relations[:1] | .relations |= .[1:])' run >leads
    has "$(counts gold leads)" '["pair",1,2,2] ["grave",0,1,1]'
}

# usage: verdicts COUNT FILTER - the posts, all reports, whose number passes a jq filter
verdicts() {
    jq -nc "range($1) | select($2) | {id: ., text: \"post\", gold: {ae: true}}"
}

@test "the interval of many like posts is the binomial one, in any order of the records" {
    verdicts 400 true >gold
    verdicts 400 '. < 200' >run
    # Of 400 draws at a half, 180 to 220 are found 95% of the time; F1 is 2k / (400 + k).
    adreval --bootstrap 20000 gold run >out
    jq -e '(.f1_low - 360 / 580 | fabs) < 0.003 and (.f1_high - 440 / 620 | fabs) < 0.003' out
    same "$(tac run | adreval --bootstrap 20000 gold)" "$(<out)"
    # Ten misses are drawn one by one: 4 to 17 of them, 95% of the time.
    verdicts 400 '. < 390' | adreval --bootstrap 20000 gold >out
    jq -e '(.f1_low - 766 / 783 | fabs) < 0.002 and (.f1_high - 792 / 796 | fabs) < 0.002' out
}

@test "--compare gives the sign test's p where only some posts differ" {
    verdicts 400 true >gold
    verdicts 400 '. < 260' >first
    verdicts 400 '. >= 60 and . < 300' >second
    # 60 heads or more in 100, on either side.
    adreval --compare gold first second | jq -se '.[1].p - 0.0569 | fabs < 0.008'
}

@test "a later record replaces an earlier one unless it is rejected, for each such gold post" {
    verdicts 1 'true, true' >gold
    same "$(verdicts 1 true | jq -c '.rejected = ["x:y"] | ., del(.rejected), .' | counts gold)" '["post",2,2,2]'
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# usage: labelled AON... - one token for each letter, and an event for each run of A or N
labelled() {
    jq -nc --arg tags "$1" '[$tags | match("A+|N+"; "g") | {start: (2 * .offset), end: (2 * (.offset + .length) - 1),
        role: (if .string[0:1] == "A" then "adr" else "indication" end)}] as $events
        | {id: "a", text: ("w " * ($tags | length)), events: $events, gold: {events: $events}}'
}

# usage: spanned START-END,...
spanned() {
    jq -nc --arg spans "$1" '[$spans | split(",")[] | split("-") | map(tonumber) | {start: .[0], end: .[1], role: "adr"}] as $events
        | {id: "a", text: ("w" * 50), events: $events, gold: {events: $events}}'
}

# usage: verdicts COUNT RIGHT - a run that finds the first RIGHT of COUNT reports
verdicts() {
    jq -nc --argjson n "$1" 'range($n) | {id: "p\(.)", text: "x", gold: {ae: true}}' | tee gold | sed -n "1,$2p"
}

@test "--match cocos gives the values of the original scorer" {
    while read -r gold found expected; do
        same "$(adreval --match cocos --level span <(labelled "$gold") <(labelled "$found") | pick '[.precision, .recall]')" "$expected"
    done <<'END'
AAO OAA [1,1]
AAA AOA [1,2]
AOA AAA [1,0.5]
ONA OOA [0,0]
OOA ONA [0,0]
AONA AOOA [1,2]
NNO AAO [0,0]
END
    same "$(adreval --level indication <(labelled NONA) <(labelled NOOA) | pick '[.precision, .recall]')" '[1,0.5]'
}

@test "--match smm4h gives the values of the official scorer" {
    while read -r gold found official ours; do
        same "$(for rule in smm4h one-to-one; do
            adreval --match $rule --level span <(spanned "$gold") <(spanned "$found")
        done | pick .f1)" "$official $ours"
    done <<'END'
0-5 5-9 1 0
0-5 6-9 0 0
0-4,10-14 0-14 1 0.6667
0-20,40-45 0-4,6-9,12-15 0.8571 0.4
END
}

@test "the bootstrap's interval is the binomial one" {
    # Recall is 0.5 +- 0.049, so F1 = 2R / (1 + R) runs from 0.622 to 0.709.
    verdicts 400 200 >run
    same "$(adreval --bootstrap 4000 gold run | pick '[.f1_low - 0.622, .f1_high - 0.709] | map(fabs < 0.006)')" '[true,true]'
}

@test "--mean gives Student's interval, and --label names the rows" {
    for right in 1 2 3; do
        verdicts 3 $right >run$right
    done
    # F1 is 0.5, 0.8 and 1: the standard error is 0.14530, and t is 4.3027.
    same "$(adreval --mean --label '{"size":3}' gold run? | pick '[.size, .f1, .f1_low, .f1_high, .runs]')" '[3,0.7667,0.1415,1,3]'
    same "$(adreval --mean gold run1 run3 | pick '[.f1, .f1_low, .f1_high]')" '[0.75,0,1]'
    run -2 adreval --mean gold run1
}

@test "--compare gives the exact test's p-value" {
    # Of the 32 ways to swap the five posts that differ, two give as large a difference.
    verdicts 20 10 >a
    verdicts 20 15 >b
    same "$(adreval --compare gold a b a | pick '[.run, .difference, (.p - 2 / 32 | fabs < 0.008), .p == 1]')" \
        '["a",0,false,true] ["b",0.1905,true,false] ["a",0,false,true]'
}

@test "a sweep's row is what that threshold gives" {
    head -n 200 "$written" >gold
    twtok gold | adrfilter --keep-all | adrner --keep-all | adrrel --keep-all >all
    same "$(adreval --sweep candidates gold all | pick 'select(.threshold == 0.8) | [.tp, .found]')" \
        "$(twtok gold | adrfilter | adrner | adrrel -s adrrel.threshold=0.8 | adreval --level pair gold | pick '[.tp, .found]')"
    same "$(twtok gold | adrfilter --keep-all | adreval --sweep relevance gold | pick 'select(.threshold == 0.6) | [.tp, .found]')" \
        "$(twtok gold | adrfilter -s adrfilter.threshold=0.6 -s adrfilter.bypass=false | adreval --level post gold | pick '[.tp, .found]')"
    same "$(adreval --sweep events gold all | jq -s 'map(.found) | . == (sort | reverse) and first > last')" true
    run -1 adreval --sweep candidates gold <(head -n 1 all)
}

@test "adrablate changes a setting, leaves a stage out, and runs a command in its place" {
    head -n 100 "$written" >gold
    adrablate --json --level post --keep runs gold whole 'none: adrfilter=; adrrel=' \
        'strict: adrrel.threshold=1' 'mine: adrrel = adrrel | sed -n 1,3p; config=webradr' >out
    same "$(pick '[.run, 0 <= .f1_low and .f1_low <= .f1, 0 < .p and .p <= 1]' <out)" '["whole",true,true] ["none",true,true] ["strict",true,true] ["mine",true,true]'
    pipe gold | cmp - runs/whole
    ADRPIPE_CONFIG=webradr pipe gold | sed -n 1,3p | cmp - runs/mine
    same "$(wc -l <runs/none) $(wc -l <runs/strict)" '100 0'
}

@test "adrablate explains a variant that lacks a stage's keys, though the gold has keys of those names" {
    head -n 40 "$written" >gold
    run -0 --separate-stderr adrablate gold whole 'a: adrner=' 'b: adrrel=' 'c: adrfilter=' 'd: adrner=adrner | jq -c "del(.events)"'
    same "$(cut -d , -f 1 <<<"$stderr" | paste -sd /)" \
        "adrablate: a: no record has adrner's \"drugs\"/adrablate: b: no record has adrrel's \"relations\"/adrablate: d: no record has adrner's \"events\""
}

@test "adrablate stops at a variant that fails or makes no sense" {
    head -n 5 "$written" >gold
    run -1 adrablate gold a 'b: adrner=false'
    has "$output" "the variant b failed"
    for variant in 'b: adrner.engine=crf' 'b: crf' a '../b:' 'adrrel='; do
        run -2 adrablate gold a "$variant"
    done
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.
load common

# Dictionaries of a few names, invented reactions, and encoders too small to have learnt English.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export XDG_CACHE_HOME=$PWD/cache ADRPIPE_CONFIG=$PWD/tiny.yaml models=$PWD/models gold=$PWD/gold
    "$ADRPIPE_BUILD/tests/bin/make-encoder" bases/reader roberta
    "$ADRPIPE_BUILD/tests/bin/make-encoder" bases/coder bert
    printf 'substance\tnames\nsertraline\tzoloft\nibuprofen\tadvil\n' >drugs.tsv
    printf 'term\tnames\nItch\tzib\nAche\twux\n' >events.tsv
    cat >tiny.yaml <<'END'
extends: accurate
terms: {starter: false, drugs: [drugs.tsv], events: [events.tsv]}
training: {holdout: 0}
network: {from_scratch: true}
encoder:
  folder: [bases]
  base: reader
  negatives: 1
  frozen_layers: 0
  rank: 4
  epochs: 40
  batch: 8
  rate: 0.01
  dropout: 0.02
  coder: {base: coder, rank: 2, epochs: 30, rate: 0.01}
END
    jq -nc '(["qq", "Itch"], ["jj", "Ache"]) as [$word, $term] | ("", "and ", "the ") as $lead | ("", " and", " the head") as $tail |
        (["zoloft gave me ", "", "adr"], ["zoloft gave me no ", "", "other"], ["took zoloft for my ", "", "indication"],
         ["took advil and zoloft gave me ", "", "adr"], ["zoloft gave me ", " took advil", "adr"]) as [$before, $after, $role] |
        ($lead + $before | length) as $start | {text: ($lead + $before + $word + $after + $tail), gold: {drugs: [{substance: "sertraline"}],
            events: [{$start, end: ($start + 2), $role, $term}], relations: [select($role == "adr") | {drug: 0, event: 0}]}}' |
        twtok --keep gold >"$gold"
    adrner --train "$models" --given-events -s adrner.engines=dictionary "$gold"
    adrner --train "$models" --models "$models" -j 2 "$gold"
}

find_pairs() {
    adrner --models "$models" | adrrel --models "$models"
}

@test "the network on an encoder learns spans with roles and terms, and which drug is to blame" {
    posts 'Zoloft gave me qq' 'zoloft gave me no qq' 'took zoloft for my jj' 'took zoloft and advil gave me jj' >in
    same "$(adrner --models "$models" in | pick '[.events[] | select(.role != "other") | .text, .role]')" '["qq","adr"] [] ["jj","indication"] ["jj","adr"]'
    same "$(find_pairs <in | pairs)" 'ibuprofen=ache;sertraline=itch'
}

@test "adrrel finds the same with and without candidates, and distrusts stale ones" {
    adrner --models "$models" "$gold" >tagged
    adrrel --models "$models" --keep-all tagged >with
    [ "$(grep -c '"relations":\[{' with)" -gt 40 ]
    jq -c 'del(.candidates, .candidates_seal, .candidate_facts, .alarm)' tagged | adrrel --models "$models" --keep-all | jq -c . | cmp - <(jq -c . with)
    jq -c '.candidates[].score = 0' tagged >zeroed
    same "$(adrrel --models "$models" zeroed)" ''
    same "$(jq -c '.drugs |= reverse | select(.drugs[1])' zeroed | adrrel --models "$models" | pairs)" 'sertraline=ache;sertraline=itch'
}

@test "a post's result depends on neither its neighbours nor the threads" {
    for kernel in auto float; do
        adrner --models "$models" -s kernel=$kernel -j 1 "$gold" >forward
        tac "$gold" | adrner --models "$models" -s kernel=$kernel -j 3 | tac | cmp - forward
    done
}

@test "a long post is read to its end, in windows" {
    posts "$(repeat 200 'the head and ')zoloft gave me qq" | adrner --models "$models" >out
    [ "$(jq '[.candidates[].event] | max' out)" != null ]
    same "$(pick '.events | map(select(.text == "qq") | [.start, .end])' <out)" '[[2615,2617]]'
}

@test "odd posts pass through the encoder" {
    printf '%s\n' '{"text":""}' '{"text":"\u200b"}' '{"text":"😀 é\n\n#x @y"}' '{"text":"qq","drugs":[{"substance":"x"}]}' >in
    same "$(adrner --models "$models" in | adrrel --models "$models" --keep-all | wc -l)" 4
}

@test "the names' vectors are cached, and a damaged or stale cache changes nothing" {
    export XDG_CACHE_HOME=$PWD
    adrner --models "$models" "$gold" >first
    cache=$(echo adrpipe/names-*.cache)
    touch -d 2020-01-01 "$cache"
    adrner --models "$models" "$gold" | cmp - first
    same "$(date -r "$cache" +%Y)" 2020
    truncate -s -9 "$cache"
    adrner --models "$models" "$gold" | cmp - first
    printf 'term\tname\nNever trained\tqq qq\n' >own.tsv
    same "$(echo '{"text":"qq qqs","events":[{"start":0,"end":6}]}' |
        adrner --models "$models" --given-events -s terms.events=own.tsv | pick '.events[].term')" '"Never trained"'
}

@test "training gives the same network at any thread count, and after a kill" {
    mkdir start
    cp "$models/coder.model" start
    short=(--models start -s encoder.epochs=12 "$gold")
    adrner --train whole -j 1 "${short[@]}"
    adrner --train other -j 3 "${short[@]}"
    cmp {whole,other}/network-encoder.model
    adrner --train killed -j 1 "${short[@]}" 3>&- &
    until [ -f killed/network-encoder.checkpoint ] || [ -f killed/network-encoder.model ]; do sleep 0.002; done
    kill -9 $! || true
    wait $! || true
    adrner --train killed "${short[@]}"
    cmp {whole,killed}/network-encoder.model
    [ ! -e killed/network-encoder.checkpoint ]
}

@test "the small network passes the encoder only what could be a report" {
    cp -r "$models" both
    adrner --train both --models both -s network.trunk=blstm --set=network.{units=16,epochs=40,batch=8,rate=0.01} "$gold"
    posts 'zoloft gave me qq' 'zoloft gave me no qq' >in
    adrner --models both -s network.gate=0.2 in | jq -c .candidates >cascade
    same "$(head -n 1 cascade)" "$(adrner --models both -s network.gate=0 in | jq -c .candidates | head -n 1)"
    same "$(adrner --models both -s network.gate=0.2 in | tail -n 1 | jq .alarm,.events)" \
        "$(adrner --models both -s network.trunk=blstm in | tail -n 1 | jq .alarm,.events)"
    [ "$(head -n 1 cascade)" != "$(adrner --models both -s network.trunk=blstm in | jq -c .candidates | head -n 1)" ]
}

@test "an encoder and a coder that 0.1.0 trained run with --models alone" {
    models=$fixtures/models-0.1.0/accurate
    posts 'Zoloft gave me qq' 'zoloft gave me no qq' 'took zoloft for my jj' 'took zoloft and advil gave me jj' >in
    same "$(adrner --models "$models" in | pick '[.events[] | .text, .role]')" '["qq","adr"] [] ["jj","indication"] ["jj","adr"]'
    same "$(find_pairs <in | pairs)" 'ibuprofen=ache;sertraline=itch'
    same "$(adrfilter --models "$models" -s adrfilter.engine=encoder -s adrfilter.threshold=auto --keep-all in | pick 'has("rejected")')" \
        'false true true false'
}

@test "without its base model, the accurate profile names the command that gets it" {
    run -1 adrner -c accurate /dev/null
    has "$output" 'run: adrfetch'
}

@test "another base model, or a damaged one, is refused" {
    run -1 adrner --models "$models" -s encoder.base=coder /dev/null
    has "$output" 'another base model'
    cp -r "$BATS_FILE_TMPDIR/bases/reader" cut
    truncate -s -100 cut/model.safetensors
    run -1 adrner --models "$models" -s encoder.base=./cut /dev/null
    has "$output" 'cut short'
}

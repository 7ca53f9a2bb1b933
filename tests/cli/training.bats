#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# Invented posts in which "zorp" alone marks a reaction: no shipped model can know that.
invented_gold() {
    jq -nc 'range(300) as $i | ($i % 3 == 0) as $ae
        | {id: "p\($i)", text: "Zoloft rash \(if $ae then "zorp" else "blim" end) w\($i % 7)",
           gold: {ae: $ae, drugs: [{substance: "zoloft"}],
                  events: [select($ae) | {start: 7, end: 11, role: "adr", term: "Zorpitis"}],
                  relations: [select($ae) | {drug: 0, event: 0}]}}'
}

unseen() {
    posts 'Prozac rash zorp' 'Prozac rash blim'
}

@test "both filter engines learn from gold, and repeat exactly" {
    invented_gold >gold
    for engine in indicator linear; do
        run -0 adrfilter -s adrfilter.engine=$engine --train new/m gold
        same "$output" ""
        adrfilter -s adrfilter.engine=$engine --train again gold
        cmp {new/m,again}/$engine.model
        same "$(unseen | adrfilter -s adrfilter.engine=$engine --models new/m | pick .text)" '"Prozac rash zorp"'
        run -1 grep -c zorp new/m/$engine.model
    done
}

@test "classifiers learn a term, subject to both cut-offs" {
    invented_gold >gold
    inferred() {
        adrner -c webradr --train m "$@" gold
        unseen | adrner -c webradr --models m | pick '[.events[] | select(.source == "classifiers") | .term, .start]'
    }
    same "$(inferred)" '["Zorpitis",null] []'
    same "$(inferred -s adrner.classifiers.min_examples=101)" '[] []'
    sed 's/zorp /blim /' gold >unlike
    same "$(inferred --dev unlike)" '[] []'
}

@test "the logistic engine learns from adrner's candidates, matched by overlap and substance" {
    invented_gold >gold
    for engine in network logistic; do
        run -1 adrrel -s adrrel.engine=$engine --train m gold
        has "$output" "must first go through adrner"
    done
    adrner -s adrner.engines=dictionary gold | adrrel -s adrrel.engine=logistic --train m
    same "$(unseen | adrner -s adrner.engines=dictionary | adrrel --models m | pick .text)" '"Prozac rash zorp"'
}

@test "--folds annotates each post with models that never saw it" {
    # Each pair of words stands twice in one post's id, so only a model that saw it can know it.
    jq -nc 'range(200) as $i | range(2) | {id: "p\($i)", text: "Zoloft q\($i)", gold: {ae: ($i % 2 == 0)}}' >gold
    gap() {
        jq -s 'group_by(.gold.ae) | map(map(.relevance) | add / length) | .[1] - .[0] > 0.1'
    }
    adrfilter --keep-all --train m --folds 4 gold >out
    same "$(pick .id <out)" "$(pick .id <gold)"
    same "$(gap <out) $(adrfilter --keep-all --models m gold | gap)" 'false true'
}

@test "input with no usable gold is an error, and leaves the old model" {
    invented_gold | adrfilter --train m
    cp m/linear.model before
    for program in adrfilter 'adrner -c webradr' adrrel; do
        # shellcheck disable=SC2086
        run -1 $program --train m < <(twtok "$sample")
        has "$output" "--keep gold"
    done
    run -1 adrfilter --train m < <(invented_gold | grep '"ae":false')
    cmp before m/linear.model
}

@test "a folder with nothing for the stage is an error" {
    mkdir empty
    for program in adrfilter adrner adrrel; do
        run -2 $program --models empty </dev/null
        has "$output" "empty has no model for this stage"
    done
}

@test "a damaged or newer model is refused by name" {
    invented_gold | adrfilter --train m
    cp m/linear.model whole
    head -c 200 whole >m/linear.model
    run -1 adrfilter --models m </dev/null
    has "$output" "m/linear.model: the model is damaged"
    { printf 'ADRMODEL\x02' && tail -c +10 whole; } >m/linear.model
    run -1 adrfilter --models m </dev/null
    has "$output" "m/linear.model: model format 2 needs a newer adrpipe"
}

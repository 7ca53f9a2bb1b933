#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

setting() {
    grep -E "^ *$1:" | sed -n '1s/^ *//p'
}

@test "a file extends a profile, and --set overrides both" {
    printf 'extends: webradr\nadrfilter:\n  window: 7\n' >mine.yaml
    adrfilter -c mine.yaml -s adrfilter.languages=en,fr --print-config >out
    same "$(setting engine <out), $(setting window <out), $(setting languages <out)" \
        'engine: indicator, window: 7, languages: ["en", "fr"]'
}

@test "ADRPIPE_CONFIG sets the profile, and -c beats it" {
    same "$(ADRPIPE_CONFIG=webradr twtok --print-config | setting threshold)" 'threshold: 0.7'
    same "$(ADRPIPE_CONFIG=webradr twtok -c default --print-config | setting threshold)" 'threshold: auto'
}

@test "--print-config loads back to the same settings from another folder" {
    mkdir elsewhere
    adrner -c webradr -s terms.drugs=my.tsv -s 'training.data=a: "b"' --print-config >elsewhere/all.yaml
    (cd elsewhere && adrner -c all.yaml --print-config) | cmp - elsewhere/all.yaml
}

@test "an unknown key names the file, the line and the nearest key" {
    printf '# mine\nadrfilter:\n  treshold: 0.5\n' >typo.yaml
    run -2 adrner -c typo.yaml
    same "$output" 'adrner: typo.yaml:3: unknown setting adrfilter.treshold; the nearest is adrfilter.threshold'
    run -2 adrner -s window=3
    has "$output" 'the nearest is adrfilter.window'
}

@test "wrong values and broken files are usage errors" {
    for yaml in 'keep_all: maybe' 'adrfilter: {threshold: 7}' 'adrfilter: {window: [2]}' \
        'adrfilter: 3' 'adrner: {engines: [magic]}' 'a: [' '- a' 'extends: bad.yaml' \
        '{keep_all: true, keep_all: false}' 'adrfilter: {threshold: }'; do
        echo "$yaml" >bad.yaml
        run -2 twtok -c bad.yaml
        has "$output" bad.yaml:
    done
    run -2 twtok -c nonesuch
}

@test "wrong options are usage errors" {
    for options in --nonesuch -x -j '-j 0' '-s novalue' '--dev x'; do
        # shellcheck disable=SC2086
        run -2 adrner $options
    done
}

@test "the manual has every option and every setting" {
    for program in "$ADRPIPE_BUILD"/bin/*; do
        name=$(basename "$program")
        has "$("$name" --version)" "$name (adrpipe) "
        pages=$(sed 's/\\-/-/g' "$source_root/man/$name.1" "$source_root/man/adrpipe.7")
        options=$("$name" --help | grep -oE '^ +(-., )?--[a-z-]+' | grep -o -- '--.*')
        for option in $options; do
            [[ $pages == *"$option"[^a-z-]* ]] || same "$name $option" documented
        done
    done
    twtok --print-config | awk -F: '{ depth = match($0, /[^ ]/); sub(/^ +/, "", $1)
        key[depth] = (depth > 1 ? key[depth - 2] "." : "") $1 } $2 != "" { print key[depth] }' >keys
    [ "$(wc -l <keys)" -gt 30 ]
    while read -r key; do
        grep -qF "\\fB$key\\fR" "$ADRPIPE_BUILD/man/adrpipe-settings.5" || same "$key" documented
    done <keys
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

glove() {
    printf '%s\n' 'Cat 1 0.5' 'cat 2 2' 'new_york 1 1' '. . . 1 1' 'dog 2 0.5' 'pill -1 2' 'tablet -0.5 2'
}

# The same numbers as little-endian floats.
binary() {
    local -A bytes=([1]='\0\0\x80\x3f' [2]='\0\0\0\x40' [0.5]='\0\0\0\x3f' [-1]='\0\0\x80\xbf' [-0.5]='\0\0\0\xbf')
    echo 6 2
    glove | grep -v '^\.' | while read -r word x y; do printf '%s %b%b\n' "$word" "${bytes[$x]}" "${bytes[$y]}"; done
}

imported() {
    adrvec --train m -s adrvec.clusters=2 "$@"
    adrvec --dump --models m
}

@test "vectors are folded, pruned, quantised and clustered" {
    glove | imported >out
    same "$(pick '[.word, (.vector[] * 10 | round)]' <out)" \
        '["cat",10,5] ["dog",20,5] ["pill",-10,20] ["tablet",-5,20]'
    same "$(jq -sc 'group_by(.cluster) | map(map(.word)) | sort' out)" '[["cat","dog"],["pill","tablet"]]'
    same "$(glove | imported -s adrvec.max_words=2 | pick .word)" '"cat" "dog"'
}

@test "word2vec binary and text, and fastText, give what GloVe does" {
    glove | imported >expected
    binary | imported | cmp - expected
    binary | gzip | imported | cmp - expected
    { echo 7 2 && glove | sed 's/$/ \r/'; } | imported | cmp - expected
}

@test "broken vectors are refused" {
    run -1 adrvec --train m < <(binary | head -c 40)
    run -1 adrvec --train m < <(echo 9 2 && glove)
    has "$output" "cut short at 7 vectors of 9"
    run -1 adrvec --train m < <(glove && echo 'odd 1 nan')
    has "$output" "vector 8 is not"
    run -1 adrvec --train m <<<'just some words'
    same "$(ls m)" ""
}

@test "adrrel refuses clusters that its model was not trained with" {
    glove | adrvec --train m
    run -1 adrrel -s adrrel.engine=logistic --models m </dev/null
    has "$output" "trained with another clusters.model"
}

@test "--words prints what the models see" {
    same "$(posts "@ann CAN'T sleeeep #Zoloft http://t.co/a" | adrvec --words)" '@user cant sleep zoloft <link>'
}

@test "a user's own frequencies decide which names are ambiguous" {
    posts 'Zoloft is my cat' 'Zoloft purrs' 'feed Zoloft' >everyday
    posts 'Prozac daily' | adrvec --train m --everyday everyday
    same "$(posts 'Zoloft and Prozac' | adrner --models m | pick '[.drugs[].text]')" '["Prozac"]'
}

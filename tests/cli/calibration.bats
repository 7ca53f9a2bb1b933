#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

setup_file() {
    export tagged=$BATS_FILE_TMPDIR/tagged mine=$BATS_FILE_TMPDIR/mine
    # The shipped models have seen these posts, so one label in seven is turned over.
    jq -c '.gold = {ae: (.gold.ae != (input_line_number % 7 == 0))}' "$BATS_TEST_DIRNAME/../../conf/training/written-posts.jsonl" |
        adrfilter --keep-all | adrner --keep-all >"$tagged"
    adrrel --keep-all --train "$mine" --calibrate "$tagged"
}

# usage: post_level MEASURE OPTION...
post_level() {
    adrrel --models "$mine" "${@:2}" "$tagged" | adreval "$tagged" | jq "select(.level == \"post\").$1"
}

within() {
    jq -en "$1 >= $2 and $1 <= $3" >/dev/null || same "$1" "from $2 to $3"
}

@test "calibrated scores add up to the number of reports" {
    within "$(adrrel --models "$mine" -s adrrel.threshold=0 "$tagged" |
        jq -s '(map([.relations[].score] | max) | add) / (map(select(.gold.ae)) | length)')" 0.99 1.01
}

@test "a recall or a precision that is asked for is met" {
    within "$(post_level recall --recall 0.5)" 0.5 0.51
    within "$(post_level precision --precision 0.75)" 0.75 0.76
}

@test "a stated prevalence moves the odds by Bayes' rule" {
    odds() {
        posts 'Zoloft gave me a headache' | adrner | adrrel --models "$mine" -s adrrel.threshold=0 --prevalence "$1" | jq '.relations[0].score | . / (1 - .)'
    }
    within "$(jq -n "$(odds 0.2) / $(odds 0.05)")" 4.73 4.77 # (0.2 / 0.8) / (0.05 / 0.95)
    [ "$(adrrel --models "$mine" --prevalence 0.9 "$tagged" | wc -l)" -gt "$(adrrel --models "$mine" "$tagged" | wc -l)" ]
}

@test "a goal that is out of reach, doubled, or without a calibration is refused" {
    run -2 adrrel --models "$mine" --recall 1 /dev/null
    has "$output" 'no threshold gives that recall'
    run -2 adrrel --recall 0.5 --precision 0.5 /dev/null
    has "$output" 'only one of'
    run -2 adrrel -c webradr --prevalence 0.5 /dev/null
    has "$output" 'needs calibrated scores'
    run -1 adrrel --train few --calibrate <(sed -n 1,12p "$tagged")
    has "$output" 'pairs in 10 reports'
}

@test "a calibration serves only the model that it was made for" {
    adrner --train other -s network.epochs=1 <(sed -n 1,20p "$written")
    cp "$mine/network-blstm-calibration.model" other
    run -1 adrrel --models other /dev/null
    has "$output" 'run adrrel --calibrate again'
    rm other/network-blstm-calibration.model
    adrrel --models other "$tagged" | cmp - <(adrrel --models other -s adrrel.calibrated=false "$tagged")
}

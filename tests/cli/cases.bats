#!/usr/bin/env bats
# The regression suite in cases.tsv. known-failures.txt lists what each profile still gets wrong,
# so that a case which breaks, or one which starts to pass, shows here.
load common

check_profile() {
    grep -v '^#' "$BATS_TEST_DIRNAME/cases.tsv" >cases
    cut -f 2 cases | ADRPIPE_CONFIG=$1 pipe >found
    while IFS=$'\t' read -r _ text expected; do
        got=$(jq --arg text "$text" 'select(.text == $text)' found | pairs)
        [ "$got" = "$expected" ] || echo "$1: $text"
    done <cases >failures
    echo "# $1: $(($(wc -l <cases) - $(wc -l <failures))) of $(wc -l <cases) cases are right" >&3
    diff <(grep "^$1: " "$BATS_TEST_DIRNAME/known-failures.txt") failures
}

@test "the awkward cases, with the default profile" {
    check_profile default
}

@test "the awkward cases, with the webradr profile" {
    check_profile webradr
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# What keeps the other tests able to fail.
load common

@test "same does not take a command that fails for one that prints nothing" {
    same "$(true)" ""
    if same "$(false)" ""; then false; fi
    if same "$(true)" "$(false)"; then false; fi
}

@test "a failure ends a command substitution" {
    _=$(
        echo before
        false
        echo after
    ) &
    if wait $!; then false; fi
}

@test "a check that the shell would pass over is found" {
    for line in '! cmp a b' '[ -s a ] && [ -s b ]' 'cat a | cmp - b && same 1 1' 'for _ in 1; do ! true; done' \
        'false || { ((a == 1)) && ((++b)); }'; do
        printf '%s\n' '@test "a" {' "    $line" '    true' '}' >bad.bats
        run -1 "$source_root/build-aux/check-assertions" bad.bats
        has "$output" 'bad.bats:2: '
    done
    printf '%s\n' 'a() {' '    mkdir a && cd a' '    ((1 && 1))' '    same "a && b" 1' '    [ -s a ] && [ -s b ]' '}' >good.bats
    "$source_root/build-aux/check-assertions" good.bats
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

@test "an installation uses its own files, from any directory and a bare environment" {
    make -s -C "$ADRPIPE_BUILD" install prefix="$PWD/opt" >/dev/null
    # shellcheck disable=SC2016 # The inner shell expands them.
    env -i PATH="$PWD/opt/bin:/usr/bin:/bin" sh -c 'cd / &&
        twtok "$1" | adrfilter --stats "$2" | adrner | adrrel' sh "$PWD/opt/share/adrpipe/sample.jsonl.gz" "$PWD/stats" >out
    pipe "$sample" | cmp - out
    has "$(jq -r '.models[0].path' stats)" "$(realpath opt)/share/adrpipe/models/"
    [ -f opt/share/man/man7/adrpipe.7 ]
}

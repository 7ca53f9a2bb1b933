#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# The one known model is a/b, whose one file has the contents of `right`.
one_model() {
    mkdir -p hub/a/b/resolve/r1 data cache/adrpipe/a/b
    seq 1000 | tee hub/a/b/resolve/r1/weights >right
    printf 'a/b\tyes\tr1\tweights\t%s\n' "$(sha256sum <right | cut -c -64)" >data/base-models.tsv
    export ADRPIPE_DATA=$PWD/data HF_ENDPOINT=file://$PWD/hub XDG_CACHE_HOME=$PWD/cache no_proxy=127.0.0.1
    unset HF_HOME HF_HUB_CACHE
    fetched=cache/adrpipe/a/b/weights
    # shellcheck disable=SC2317 # adrfetch calls it.
    sleep() { echo "$1" >>waits; }
    export -f sleep
}

# usage: serve ANSWER... - see tests/unit/flaky_server.c
serve() {
    local port
    rm -f "$fetched" waits
    exec {from_server}< <(exec "$ADRPIPE_BUILD/tests/bin/flaky-server" right "$@" 3>&- 2>offsets)
    read -r port <&"$from_server"
    HF_ENDPOINT=http://127.0.0.1:$port
}

@test "adrfetch keeps only files with the right checksum, resumes, and fetches nothing twice" {
    one_model
    head -c 100 right >$fetched.part
    adrfetch
    cmp right $fetched
    echo wrong >hub/a/b/resolve/r1/weights
    adrfetch
    run -1 adrfetch --dir 'my folder'
    has "$output" 'wrong checksum'
    same "$(find 'my folder' -type f)" ''
    run -2 adrfetch c/d
    has "$output" 'the known models are a/b'
    run -2 adrfetch --timeout
}

@test "a connection that drops or stalls is resumed, for as long as it gains" {
    one_model
    serve drop drop drop drop drop drop drop stall whole
    adrfetch --timeout 1
    cmp right $fetched
    same "$(paste -s -d ' ' offsets)" '0 100 200 300 400 500 600 700 800'
}

@test "a busy server is tried again after longer waits, and a missing file is not" {
    one_model
    serve 503 429 silent whole
    adrfetch
    cmp right $fetched
    same "$(paste -s -d ' ' waits)" '1 2 4'
    serve 500 500 500 500 500 500
    run -1 adrfetch
    same "$(paste -s -d ' ' waits)" '1 2 4 8 16'
    serve 404
    run -1 adrfetch
    has "$output" 404
    [ ! -e waits ]
}

@test "a part that cannot be resumed, or is wrong, is fetched afresh" {
    one_model
    serve drop unranged unranged
    adrfetch
    cmp right $fetched
    serve whole whole
    echo wrong >$fetched.part
    adrfetch
    cmp right $fetched
    same "$(paste -s -d ' ' offsets)" '6 0'
}

@test "a file that the Hugging Face cache has is copied from there, if it is right" {
    one_model
    rm -r hub
    mkdir -p hf/hub/models--a--b/{blobs,snapshots/{old,other}}
    echo wrong >hf/hub/models--a--b/snapshots/old/weights
    HF_HOME=$PWD/hf run -1 adrfetch
    cp right hf/hub/models--a--b/blobs/1
    ln -s ../../blobs/1 hf/hub/models--a--b/snapshots/other/weights
    HF_HOME=$PWD/hf adrfetch
    rm -r hf
    cmp right $fetched
}

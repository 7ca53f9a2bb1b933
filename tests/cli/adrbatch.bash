# Shared by the tests of adrbatch.
# shellcheck disable=SC2154 # common.bash and bats set the variables.

# Every drug and event of the dictionaries makes a pair, so no test depends on a model's scores.
plain_profile() {
    printf '%s\n' 'adrfilter: {threshold: 0}' 'adrner: {engines: [dictionary]}' 'adrrel: {engine: all-pairs}' \
        'adrbatch: {settle_seconds: 0, stale_days: 0}' >plain.yaml
    export ADRPIPE_CONFIG=$PWD/plain.yaml SOURCE_DATE_EPOCH=1736150400
    mkdir -p in
}

batch() {
    adrbatch "$@" in out
}

# A run that must say nothing.
quiet() {
    run -0 batch "$@"
    same "$output" ""
}

next_day() {
    SOURCE_DATE_EPOCH=$((SOURCE_DATE_EPOCH + 86400))
}

# usage: dump NAME FIRST LAST - those lines of the written posts
dump() {
    mkdir -p "$(dirname "in/$1")"
    sed -n "$2,$3p" "$written" | gzip -n >"in/$1"
}

# usage: sheet NAME [ROW]...
sheet() {
    mkdir -p "$(dirname "in/$1")" && printf '%s\n' "${header-id,text}" "${@:2}" >"in/$1"
}

# usage: rows COLUMN... - of the listing, in its order
rows() {
    cells out/listing.csv "$@"
}

# usage: listed COLUMN... - the same, sorted and without repeats
listed() {
    rows "$@" | tr ' ' '\n' | sort -u | paste -sd ' '
}

# usage: judge TERM VERDICT [NOTE]
judge() {
    sed -i -E "s/^([^,]*,[^,]*,[^,]*,$1,)[^,]*,[^,]*/\1$2,${3-}/" out/listing.csv
}

# usage: mentions WORD - the lines that have it in any file, the ledger too
mentions() {
    find out -type f -exec gzip -dcf {} + | grep -ac "$1" || true
}

# usage: alike FOLDER FOLDER - in all but the ledger's own bytes
alike() {
    diff -r -x ledger.sqlite "$@"
}

# The ledger's counts must be those that the filters get from the files.
agrees_with_filters() {
    local verdicts=()
    [ ! -e out/verdicts.tsv ] || verdicts=(--verdicts out/verdicts.tsv)
    gzip -dc out/cases/*.gz | adruniq >unique
    adrsignal --csv --quiet "${verdicts[@]}" "$@" unique | cmp - out/signals.csv
    adrreport "${verdicts[@]}" "$@" unique | sort | cmp - <(sort out/listing.csv)
}

# A copy of the programs in which one of them is this script.
with_stub() {
    rm -rf stubbed && mkdir -p stubbed/bin
    ln -s "$ADRPIPE_BUILD"/bin/* stubbed/bin
    ln -s "$ADRPIPE_BUILD/share" stubbed
    cp --remove-destination "$ADRPIPE_BUILD/bin/adrbatch" stubbed/bin
    rm -f "stubbed/bin/$1"
    printf '#!/bin/bash\nreal=%q\n%s\n' "$(command -v "$1")" "$2" >"stubbed/bin/$1"
    chmod +x "stubbed/bin/$1"
}

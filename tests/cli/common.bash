# Shared by the command-line tests. Each test runs in an empty folder of its own.
bats_require_minimum_version 1.5.0

setup() {
    set -o pipefail
    shopt -s inherit_errexit
    cd "$BATS_TEST_TMPDIR" || return
    source_root=$BATS_TEST_DIRNAME/../..
    export sample=$ADRPIPE_BUILD/sample.jsonl.gz
    export fixtures=$source_root/tests/fixtures
    export written=$source_root/conf/training/written-posts.jsonl
}

# usage: same ACTUAL EXPECTED
same() {
    # The status is that of the last $(...) in the arguments. A command that fails prints nothing too.
    local substitution_status=$?
    if [ -z "$2" ] && ((substitution_status != 0)); then
        echo "a command that was compared has failed, with status $substitution_status"
        return 1
    fi
    [ "$1" = "$2" ] || {
        printf 'expected: %s\n     got: %s\n' "$2" "$1"
        return 1
    }
}

# usage: has TEXT PART
has() {
    [[ $1 == *"$2"* ]] || {
        printf 'expected a part: %s\n             in: %s\n' "$2" "$1"
        return 1
    }
}

# One record for each argument.
posts() {
    printf '%s\n' "$@" | twtok
}

# What a jq filter gives for each record, on one line.
pick() {
    jq -c "$1" | paste -s -d ' ' -
}

pipe() {
    twtok "$@" | adrfilter | adrner | adrrel
}

# The substance=term pairs of all records.
pairs() {
    jq -rs '[.[] | . as $post | (.relations // [])[]
        | "\($post.drugs[.drug].substance)=\($post.events[.event].term | ascii_downcase)"]
        | unique | if . == [] then "none" else join(";") end'
}

# usage: case_of ID DAY SUBSTANCE TERM [TEXT [JSON]] - an accepted pair, in January 2025
case_of() {
    jq -nc --arg id "$1" --arg day "$2" --arg substance "$3" --arg term "$4" --arg text "${5-post $1}" --argjson more "${6-null}" \
        '{$id, created_at: "2025-01-\($day)T08:00:00Z", $text, drugs: [{$substance}],
          events: [{role: "adr"} + if $term == "" then {} else {$term} end], relations: [{drug: 0, event: 0}]} + $more'
}

# usage: repeat COUNT TEXT
repeat() {
    jq -nj --argjson count "$1" --arg text "$2" '$text * $count'
}

# usage: examples PAGE [FIRST-SECTION [NEXT-SECTION]] - the commands that a page of the manual shows
examples() {
    sed -n "/^\.S[HS] ${2-}/,/^\.S[HS] ${3-SEE ALSO}/p" "$source_root/man/$1" | sed -n '/^\.EX/,/^\.EE/{/^\./!p}' |
        sed "s/\\\\-/-/g; s/\\\\(aq/'/g; s/\\\\(ti/~/g; s/\\\\e/\\\\/g"
}

# usage: cells CSV COLUMN... - those cells of each row, with commas between and _ for a space
cells() {
    jq -Rrs '[ltrimstr("\ufeff") | match("(\"(?:[^\"]|\"\")*\"|[^,\n]*)([,\n])"; "g").captures | map(.string // "")]
        | reduce .[] as [$cell, $after] ([[]];
            .[-1] += [$cell | ltrimstr("\"") | rtrimstr("\"") | ltrimstr("\u0027")] | if $after == "\n" then . + [[]] else . end)
        | .[0] as $header | .[1:-1] | map(. as $row | $ARGS.positional | map(. as $name | $row[$header | index($name)])
            | join(",") | split(" ") | join("_")) | join(" ")' "$1" --args "${@:2}"
}

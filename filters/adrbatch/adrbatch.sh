#!/usr/bin/env bash
# adrbatch - process each new dump once, then refresh the listing and the report. For cron.
set -uo pipefail
shopt -s nullglob
self=$(realpath "$0")
export PATH=${self%/*}:${PATH:-/usr/bin:/bin} LC_ALL=C
umask 077
trap '' XFSZ # A file size limit is a failed write like any other.
stages=(twtok adrfilter adrner adrrel)

usage() {
    cat <<'END'
Usage: adrbatch [OPTION]... IN OUT
Process each new or changed dump in the folder IN, and refresh the listing and report in OUT.

  -c, --config NAME|FILE  use this profile (default: $ADRPIPE_CONFIG, or default)
  -s, --set KEY=VALUE     override one setting
      --field NAME=PATH   where a field is in the dumps, as for twtok
      --models DIR        use the models in DIR instead of the shipped ones
      --redo              also process the dumps whose configuration or models have changed
      --help              print this help
      --version           print the version
END
}

# usage: report STATUS MESSAGE. A failure outranks damage.
report() {
    echo "adrbatch: $2" >&2
    ((status == 1)) || status=$1
}

die() {
    report "$@"
    exit "$1"
}

setting() {
    sed -n "/^adrbatch:/,/^[a-z]/s/^  $1: //p" "$ADRPIPE_CONFIG"
}

# usage: publish FILE PATH. The name changes only once the contents are on the disk.
publish() {
    sync "$1" && mv -f "$1" "$2"
}

# usage: stage PROGRAM [FILE]
stage() {
    "$1" ${uses_models[$1]:+--models "$models"} --stats "$work/$1.json" "${@:2}"
}

# usage: digest KEY - of that key's values in the stages' counts
digest() {
    (cd "$work" && grep -oh "\"$1\":\"[^\"]*\"" "${stages[@]/%/.json}") | sha256sum | cut -c 1-16
}

# An idle run of each stage checks its configuration, and shows which models it would use.
probe_stages() {
    local program
    for program in "${stages[@]:1}"; do
        [[ -z $models ]] || ! "$program" --models "$models" </dev/null 2>"$work/why" || uses_models[$program]=1
        [[ -z $models ]] || ! grep -v 'has no model for this stage' "$work/why" >&2 || exit 1
    done
    [[ -z $models ]] || ((${#uses_models[@]})) || die 2 "$models has no model for any stage"
    for program in "${stages[@]}"; do
        stage "$program" </dev/null || exit
    done
    setup="\"version\":\"@VERSION@\",\"configuration\":\"$(digest configuration)\",\"models\":\"$(digest checksum)\""
}

# A folder keeps the form that it began with: text that is stored would stay stored.
open_folder() {
    local form="adrbatch 1 aggregate_only=$aggregate"
    [[ -s $out/format ]] || { echo "$form" >"$work/format" && publish "$work/format" "$out/format"; } || exit 1
    [[ $(<"$out/format") == "$form" ]] || die 2 "$out was made as '$(<"$out/format")', not '$form'; use another folder"
    $aggregate || return 0
    keyed=(--aggregate "$out/key")
    [[ -s $out/key ]] || { od -An -N32 -tx1 /dev/urandom >"$work/key" && publish "$work/key" "$out/key"; } || exit 1
}

stamp_of() {
    stat -L -c '%s %y' -- "$1"
}

is_being_written() {
    local before age settle
    before=$(stamp_of "$1") settle=$(setting settle_seconds) age=$(($(date +%s) - $(stat -L -c %Y -- "$1")))
    if ((age >= 0 && age < settle)); then
        ((settle <= 10)) && sleep $((settle - age)) || return 0
    fi
    [[ $(stamp_of "$1") != "$before" ]] ||
        grep -qzxF -- "$(realpath -- "$1")" <(find /proc/[0-9]*/fd -type l -perm -u+w -printf '%l\0' 2>/dev/null)
}

# Deleted posts pass too: remove_suppressed must see them to know their reposts.
store() {
    adruniq -s adruniq.suppress= "${keyed[@]}" "$@"
}

# usage: find_cases DUMP. Prints all its posts as well. Returns 0, 3 for a damaged dump, or 1.
find_cases() {
    {
        stage twtok "$1" | tee /dev/fd/3 | stage adrfilter | stage adrner | stage adrrel | store --keep-repeats | gzip -n >"$work/cases.gz"
        local statuses=${PIPESTATUS[*]}
    } 3>&1
    [[ $statuses == [03]" 0 0 0 0 0 0" ]] && return "${statuses%% *}" || return 1
}

# usage: run_pipe DUMP. An edit may retract a case and be none itself, so its trace is kept.
run_pipe() {
    find_cases "$1" | store --trace-versions >"$work/traces"
    local statuses=${PIPESTATUS[*]}
    [[ $statuses == [03]" 0" ]] || return 1
    { [[ ! -s $work/traces ]] || { all_cases && gzip -dc "$work/cases.gz"; }; } |
        awk -F '"' '!traces { known[$4]; next } /"edit_of":/ || $4 in known' - traces=1 "$work/traces" >"$work/versions" || return 1
    return "${statuses%% *}"
}

# usage: begins_with DUMP MANIFEST - whether it starts with all the bytes that the manifest is of
begins_with() {
    [[ $(<"$2") =~ \"bytes\":([0-9]+),\"sha256\":\"([0-9a-f]+) && $(head -c "${BASH_REMATCH[1]}" -- "$1" | sha256sum) == "${BASH_REMATCH[2]}"* ]]
}

# usage: edition NAME NUMBER. Each dump that has had the name keeps its own files.
edition() {
    (($2 > 1)) && printf '%s~%05d' "$1" "$2" || printf %s "$1"
}

# usage: escaped NAME - in printable ASCII, whatever its encoding
escaped() {
    local rest=$1
    while [[ $rest =~ ^([\ -~]*)([^\ -~])(.*)$ ]]; do
        printf '%s%%%02X' "${BASH_REMATCH[1]}" "'${BASH_REMATCH[2]}"
        rest=${BASH_REMATCH[3]}
    done
    printf %s "$rest"
}

# usage: drop_repeats EARLIER LATER - from the earlier file of cases, those that the later has too
drop_repeats() {
    [[ -f $1 ]] || return 0
    gzip -dc "$1" | awk '!earlier { seen[$0]; next } !($0 in seen)' <(gzip -dc "$2") earlier=1 - | gzip -n >"$work/cases.gz" &&
        publish "$work/cases.gz" "$1"
}

# usage: process DUMP NAME. The manifest marks the dump as done, and the stamp saves reading it again.
process() {
    local manifests latest number=1 name stamp sum outcome damaged=false
    stamp=$(stamp_of "$1") || return 1
    $redo || [[ $stamp != "$(cat "$out/.stamps/$2" 2>/dev/null)" ]] || return 0
    ! is_being_written "$1" || return 0
    sum=$(sha256sum <"$1") || return 1
    manifests=("$out/manifests/$2"~*.json)
    ((${#manifests[@]} == 0)) || { latest=${manifests[-1]%.json} && number=$((10#${latest##*~})); }
    latest=$out/manifests/$(edition "$2" $number).json
    [[ ! -f $latest ]] || begins_with "$1" "$latest" || ((++number))
    name=$(edition "$2" $number)
    local manifest=$out/manifests/$name.json cases=$out/cases/$name
    if ! grep -qsF "\"sha256\":\"${sum%% *}\"" "$manifest" || { $redo && ! grep -qF "$setup" "$manifest"; }; then
        run_pipe "$1"
        outcome=$?
        [[ $stamp == "$(stamp_of "$1")" ]] || return 0
        ((outcome != 1)) || return 1
        ((outcome == 0)) || { damaged=true && report 3 "$1 is damaged; the cases in the rest of it are kept"; }
        ! grep -q '"written":0,' "$work/twtok.json" || report 3 "$1 yielded no post"
        printf '{"dump":"%s","bytes":%s,"sha256":"%s","damaged":%s,%s,"stages":[%s]}\n' "$(escaped "$2")" "${stamp%% *}" \
            "${sum%% *}" $damaged "$setup" "$(cd "$work" && paste -d , "${stages[@]/%/.json}")" >"$work/manifest" &&
            { [[ ! -s $work/versions ]] || { gzip -nf "$work/versions" && publish "$work/versions.gz" "$cases.versions.gz"; }; } &&
            publish "$work/cases.gz" "$cases.jsonl.gz" && publish "$work/manifest" "$manifest" || return 1
        processed=true
    fi
    [[ $stamp != "$(cat "$out/.stamps/$2" 2>/dev/null)" ]] || return 0
    ((number == 1)) || drop_repeats "$out/cases/$(edition "$2" $((number - 1))).jsonl.gz" "$cases.jsonl.gz" || return 1
    echo "$stamp" >"$work/stamp" && mv -f "$work/stamp" "$out/.stamps/$2"
}

process_all() {
    local dump name newest=0 time days processed=false
    find -L "$in" -mindepth 1 \( -name '.*' -o -samefile "$out" \) -prune -o -type f \
        -regextype posix-extended ! -regex '.*(\.(part|partial|filepart|tmp|crdownload)|/~\$[^/]*)' \
        -printf '%P\0' | sort -z >"$work/dumps" || report 1 "cannot list all of $in"
    while IFS= read -r -d '' -u 7 dump; do
        name=${dump//%/%25} name=${name//\//%2F} name=${name//\"/%22} name=${name//\\/%5C} name=${name//$'\n'/%0A} name=${name//\~/%7E}
        process "$in/$dump" "${name//$'\t'/%09}" || report 1 "$in/$dump failed, and will be tried again"
        time=$(stat -L -c %Y -- "$in/$dump") && newest=$((time > newest ? time : newest))
    done 7<"$work/dumps"
    ((newest)) || newest=$(stat -c %Y "$out/manifests") # Old dumps may have been cleared away.
    days=$(setting stale_days)
    $processed || ((days == 0 || $(date +%s) - newest < days * 86400)) || report 3 "no new dump in $in for $days days"
}

all_cases() {
    find "$out/cases" -name '*.gz' -print0 | sort -z | xargs -0r gzip -dc
}

# The traces come first. They outlast the posts, for the reposts in later dumps and after a kill.
remove_suppressed() {
    local file listed=()
    : >"$work/deleted" || return 1
    [[ ! -f $out/suppress.txt ]] || listed=(--suppress "$out/suppress.txt")
    ((${#listed[@]})) || ! grep -q '^  suppress: \[\]' "$ADRPIPE_CONFIG" || return 0
    { [[ ! -f $out/suppressed.jsonl ]] || cat "$out/suppressed.jsonl" && all_cases; } |
        adruniq "${keyed[@]}" "${listed[@]}" --trace-suppressed --stats "$work/found" >"$work/traces" &&
        cut -d '"' -f 4 "$work/traces" >"$work/deleted" && publish "$work/traces" "$out/suppressed.jsonl" || return 1
    grep -q '"suppressed":' "$work/found" || return 0
    for file in "$out"/cases/*.gz; do
        store --keep-repeats --suppress "$work/deleted" "$file" | gzip -n >"$work/cases.gz" || return 1
        cmp -s "$work/cases.gz" "$file" || publish "$work/cases.gz" "$file" || return 1
    done
}

refresh() {
    local listing=(--listing "$out/listing.csv" --forget "$work/deleted")
    ! $aggregate || listing=()
    all_cases | store --stats "$work/uniq.json" >"$work/unique" &&
        find "$out/manifests" -name '*.json' -print0 | sort -z | xargs -0r cat >"$work/counts" &&
        adrsignal --csv --quiet "$work/unique" >"$work/signals" && publish "$work/signals" "$out/signals.csv" &&
        adrreport "${listing[@]}" --html "$out/report.html" --counts "$work/counts" --counts "$work/uniq.json" "$work/unique"
}

given=("$@") settings=() keyed=() models="" redo=false status=0
declare -A uses_models=()
arguments=$(getopt -n adrbatch -o c:s: -l config:,set:,field:,models:,redo,help,version -- "$@") || exit 2
eval "set -- $arguments"
while [ "$1" != -- ]; do
    case $1 in
    -c | --config | -s | --set | --field) settings+=("$1" "$2") && shift ;;
    --models) models=$2 && shift ;;
    --redo) redo=true ;;
    --help) usage; exit ;;
    --version) echo "adrbatch (adrpipe) @VERSION@"; exit ;;
    esac
    shift
done
(($# == 3)) || die 2 "name the folders IN and OUT; see adrbatch --help"
[[ -d $2 ]] || die 1 "$2 is not a folder"
config=$(twtok "${settings[@]}" --print-config) || exit
mkdir -p -- "$3"/{cases,manifests,.stamps} && in=$(realpath -- "$2") && out=$(realpath -- "$3") || exit 1
[[ $in/ != "$out"/* ]] || die 2 "IN must not be OUT, or lie within it"

# The first lock turns a second run away, and dies with flock. The second is inherited, so a new
# run also waits for whatever a killed one left running.
if [[ ${ADRBATCH_LOCKED-} != "$out" ]]; then
    flock -n "$out/.lock" true || die 0 "another run is at work in $out"
    ADRBATCH_LOCKED=$out exec flock -n -o -E 0 "$out/.lock" "$self" "${given[@]}"
fi
exec 8>"$out/.busy" && flock 8 || exit 1
work=$out/.work
rm -rf "$work" "$out"/{listing.csv,verdicts.tsv,report.html}.*.tmp
trap 'rm -rf "$work"' EXIT
export ADRPIPE_CONFIG=$work/config.yaml
mkdir "$work" && printf '%s\n' "$config" >"$ADRPIPE_CONFIG" || exit 1
aggregate=$(setting aggregate_only)

open_folder
probe_stages
process_all
if remove_suppressed; then
    refresh || report 1 "the listing and the report in $out are not both up to date"
else
    report 1 "deleted posts could not be removed, so the listing and the report are not refreshed"
fi
exit "$status"

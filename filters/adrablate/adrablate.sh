#!/usr/bin/env bash
# adrablate - run variants of the pipe on gold, and compare each with the first.
set -euo pipefail
PATH=$(dirname "$(realpath "$0")"):$PATH

usage() {
    cat <<'END'
Usage: adrablate [OPTION]... GOLD VARIANT VARIANT...
Run each variant of the pipe on GOLD, and compare it with the first.

A variant is 'NAME: CHANGE; CHANGE...'. A change is one of:
  KEY=VALUE       a setting
  config=PROFILE  another profile
  STAGE=          leave adrfilter, adrner or adrrel out
  STAGE=COMMAND   run a shell command in its place

  -c, --config NAME|FILE  the profile of every variant
  -s, --set KEY=VALUE     a setting of every variant
      --level NAME        report this level alone
      --match RULE        count spans as one-to-one, cocos or smm4h
      --keep DIR          keep each variant's records there
      --json              print lines of JSON instead of a table
      --help              print this help
      --version           print the version
END
}

misuse() {
    echo "adrablate: $1; see adrablate --help" >&2
    exit 2
}

trim() {
    [[ $1 =~ ^[[:space:]]*(.*[^[:space:]])?[[:space:]]*$ ]] && printf %s "${BASH_REMATCH[1]}"
}

# usage: lacks FILE KEY - whether the file has records, and none of them has the key
lacks() {
    [ -s "$1" ] && ! grep -qE "(^|[^\\])\"$2\" *:" < <(sed -E 's/"gold" *: *\{([^{}"]|"([^"\\]|\\.)*"|\{([^{}"]|"([^"\\]|\\.)*"|\{[^{}]*\})*\})*\}//' "$1")
}

# usage: explain_zeros NAME. A score of 0 may show only that a stage's keys never came.
explain_zeros() {
    local key
    for key in drugs events; do
        ! lacks "$work/tagged" $key || {
            echo "adrablate: $1: no record has adrner's \"$key\", so nothing can be paired, and the levels that need it score 0" >&2
            return
        }
    done
    ! lacks "$runs/$1" relations ||
        echo "adrablate: $1: no record has adrrel's \"relations\", so the levels that score pairs give 0; adrrel.engine=all-pairs is the baseline without a model" >&2
}

# usage: run_variant NAME CHANGES
run_variant() {
    local -A commands=([twtok]=twtok [adrfilter]=adrfilter [adrner]=adrner [adrrel]=adrrel)
    local own=("${settings[@]}") changes change key value

    IFS=';' read -ra changes <<<"$2"
    for change in "${changes[@]}"; do
        key=$(trim "${change%%=*}") value=$(trim "${change#*=}")
        [[ $change == *=* || -z $key ]] || misuse "$1: '$key' is not KEY=VALUE"
        case $key in
        "") ;;
        twtok | adrfilter | adrner | adrrel) commands[$key]=${value:-cat} ;;
        config) own+=(--config "$value") ;;
        *) own+=(--set "$key=$value") ;;
        esac
    done
    # As a file, the settings also reach the programs inside a user's command.
    local -x ADRPIPE_CONFIG=${ADRPIPE_CONFIG-}
    twtok "${own[@]}" --print-config >"$work/config.yaml"
    ADRPIPE_CONFIG=$work/config.yaml
    stage() { bash -o pipefail -c "${commands[$1]}"; }
    stage twtok <"$work/gold" | stage adrfilter | stage adrner | tee "$work/tagged" | stage adrrel >"$runs/$1" || {
        echo "adrablate: the variant $1 failed" >&2
        exit 1
    }
    explain_zeros "$1"
}

arguments=$(getopt -n adrablate -o c:s: -l config:,set:,level:,match:,keep:,json,help,version -- "$@") ||
    exit 2
eval "set -- $arguments"
settings=() scoring=() form=--table runs=
while [ "$1" != -- ]; do
    case $1 in
    -c | --config | -s | --set) settings+=("$1" "$2") && shift ;;
    --level | --match) scoring+=("$1" "$2") && shift ;;
    --keep) runs=$2 && shift ;;
    --json) form=--json ;;
    --help) usage && exit ;;
    --version) echo "adrablate (adrpipe) @VERSION@" && exit ;;
    esac
    shift
done
shift
[ $# -ge 3 ] || misuse "name the gold and two or more variants"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
runs=${runs:-$work/runs}
mkdir -p -- "$runs"
cat -- "$1" >"$work/gold" # It is read many times, and may be a pipe.
twtok "${settings[@]}" --print-config >"$work/scoring.yaml"
shift

names=()
for variant; do
    name=$(trim "${variant%%:*}")
    [[ $name =~ ^[[:alnum:]][^/=]*$ ]] || misuse "'$variant' does not start with a name and a colon"
    for earlier in "${names[@]}"; do
        [ "$earlier" != "$name" ] || misuse "two variants are called $name"
    done
    names+=("$name")
    [[ $variant == *:* ]] || variant+=:
    run_variant "$name" "${variant#*:}"
done
cd -- "$runs"
adreval -c "$work/scoring.yaml" "${scoring[@]}" $form --compare --bootstrap 2000 "$work/gold" "${names[@]}"

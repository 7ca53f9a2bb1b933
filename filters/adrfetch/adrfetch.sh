#!/usr/bin/env bash
# adrfetch - download the base models of the accurate profile, and verify them.
set -euo pipefail

RETRIES=5 # In a row, with nothing gained.

usage() {
    cat <<'END'
Usage: adrfetch [OPTION]... [MODEL]...
Download the base models of the accurate profile from huggingface.co, and verify them.

      --dir DIR          put them in DIR, for the setting encoder.folder (default: ~/.cache/adrpipe)
      --timeout SECONDS  try again when nothing has come for this long (default: 60)
      --help             print this help
      --version          print the version
END
}

# usage: quit STATUS MESSAGE
quit() {
    echo "adrfetch: $2" >&2
    exit "$1"
}

# usage: is_whole FILE SHA-256
is_whole() {
    [[ -f $1 && $(sha256sum <"$1") == "$2 "* ]]
}

# usage: size_of FILE
size_of() {
    if [[ -f $1 ]]; then wc -c <"$1"; else echo 0; fi
}

# usage: may_pass CURL-STATUS HTTP-STATUS - whether another try could succeed
may_pass() {
    case $1:$2 in
    22:408 | 22:429 | 22:5??) true ;;
    # The connection could not be made, broke or stalled.
    6:* | 7:* | 16:* | 18:* | 28:* | 35:* | 52:* | 55:* | 56:* | 92:*) true ;;
    *) false ;;
    esac
}

# curl's own --retry throws away what the failed try brought, so the loop is here.
# usage: download URL FILE
download() {
    local failures=0 most=0 status http

    command -v curl >/dev/null || quit 1 "curl is not installed"
    while true; do
        status=0
        http=$(curl --fail --location --continue-at - --connect-timeout "$timeout" --speed-limit 1 \
            --speed-time "$timeout" "${progress[@]}" --write-out '%{http_code}' --output "$2" "$1") || status=$?
        ((status)) || return 0
        if (($(size_of "$2") > most)); then
            most=$(size_of "$2") failures=0
        fi
        if [[ $status == 33 || $http == 416 ]]; then # The server cannot resume.
            rm -f -- "$2"
        elif ! may_pass "$status" "$http"; then
            return 1
        fi
        ((failures < RETRIES)) || return 1
        sleep $((1 << failures++))
    done
}

# The Hugging Face libraries may have the file already, under any revision.
# usage: copy_from_hub_cache MODEL FILE SHA-256 TARGET
copy_from_hub_cache() {
    local cached

    for cached in "$hub_cache/models--${1//\//--}"/snapshots/*/"$2"; do
        if is_whole "$cached" "$3"; then
            cat -- "$cached" >"$4" || quit 1 "cannot write $4"
            return
        fi
    done
    return 1
}

# usage: fetch MODEL REVISION FILE SHA-256
fetch() {
    local path=$folder/$1/$3 url=${HF_ENDPOINT:-https://huggingface.co}/$1/resolve/$2/$3 resumed

    is_whole "$path" "$4" && return
    mkdir -p -- "${path%/*}"
    is_whole "$path.part" "$4" || copy_from_hub_cache "$1" "$3" "$4" "$path.part" || while true; do
        resumed=$(size_of "$path.part")
        download "$url" "$path.part" || quit 1 "cannot download $url; run again to resume"
        is_whole "$path.part" "$4" && break
        rm -f -- "$path.part"
        # What an earlier run left may have been the wrong part, so that gets a fresh start.
        ((resumed)) || quit 1 "$url has the wrong checksum, and was discarded"
    done
    mv -- "$path.part" "$path"
}

folder=${XDG_CACHE_HOME:-~/.cache}/adrpipe
hub_cache=${HF_HUB_CACHE:-${HF_HOME:-${XDG_CACHE_HOME:-~/.cache}/huggingface}/hub}
timeout=60
models=()
while (($#)); do
    case $1 in
    --help) usage && exit ;;
    --version) echo "adrfetch (adrpipe) @VERSION@" && exit ;;
    --dir=?*) folder=${1#*=} ;;
    --dir) [[ -n ${2-} ]] || quit 2 "--dir needs a folder" && folder=$2 && shift ;;
    --timeout=*) timeout=${1#*=} ;;
    --timeout) timeout=${2-} && shift $(($# > 1)) ;;
    -*) quit 2 "$1 is not an option; see adrfetch --help" ;;
    *) models+=("$1") ;;
    esac
    shift
done
[[ $timeout =~ ^[1-9][0-9]{0,5}$ ]] || quit 2 "--timeout needs a whole number of seconds"

list=${ADRPIPE_DATA:-$(dirname "$(realpath "$0")")/../share/adrpipe}/base-models.tsv
[[ -f $list || -n ${ADRPIPE_DATA-} ]] || list=@PKGDATADIR@/base-models.tsv
rows=$(grep -v '^#' "$list")
((${#models[@]})) || mapfile -t models < <(awk '$2 == "yes" && !seen[$1]++ { print $1 }' <<<"$rows")
for model in "${models[@]}"; do
    [[ $'\n'$rows == *$'\n'"$model"$'\t'* ]] ||
        quit 2 "no checksums for $model; the known models are $(cut -f 1 <<<"$rows" | uniq | paste -s -d ' ')"
done
progress=(--silent --show-error)
[[ ! -t 2 ]] || progress=(--progress-bar)

for model in "${models[@]}"; do
    while read -r name _ revision file sum; do
        [[ $name != "$model" ]] || fetch "$name" "$revision" "$file" "$sum"
    done <<<"$rows"
done

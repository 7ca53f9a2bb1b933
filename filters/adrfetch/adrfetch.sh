#!/usr/bin/env bash
# adrfetch - download the base models of the accurate profile, and verify them.
set -euo pipefail

usage() {
    cat <<'END'
Usage: adrfetch [OPTION]... [MODEL]...
Download the base models of the accurate profile from huggingface.co, and verify them.

      --dir DIR  put them in DIR, for the setting encoder.folder (default: ~/.cache/adrpipe)
      --help     print this help
      --version  print the version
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

# usage: fetch MODEL REVISION FILE SHA-256
fetch() {
    local path=$folder/$1/$3 url=${HF_ENDPOINT:-https://huggingface.co}/$1/resolve/$2/$3

    is_whole "$path" "$4" && return
    mkdir -p -- "${path%/*}"
    is_whole "$path.part" "$4" ||
        curl --fail --location --retry 3 --continue-at - "${progress[@]}" --output "$path.part" "$url" ||
        quit 1 "cannot download $url; run again to resume"
    if ! is_whole "$path.part" "$4"; then
        rm -- "$path.part"
        quit 1 "$url has the wrong checksum, and was discarded"
    fi
    mv -- "$path.part" "$path"
}

folder=${XDG_CACHE_HOME:-~/.cache}/adrpipe
models=()
while (($#)); do
    case $1 in
    --help) usage && exit ;;
    --version) echo "adrfetch (adrpipe) @VERSION@" && exit ;;
    --dir=?*) folder=${1#*=} ;;
    --dir) [[ -n ${2-} ]] || quit 2 "--dir needs a folder" && folder=$2 && shift ;;
    -*) quit 2 "$1 is not an option; see adrfetch --help" ;;
    *) models+=("$1") ;;
    esac
    shift
done

list=${ADRPIPE_DATA:-$(dirname "$(realpath "$0")")/../share/adrpipe}/base-models.tsv
[[ -f $list || -n ${ADRPIPE_DATA-} ]] || list=@PKGDATADIR@/base-models.tsv
rows=$(grep -v '^#' "$list")
((${#models[@]})) || mapfile -t models < <(awk '$2 == "yes" && !seen[$1]++ { print $1 }' <<<"$rows")
for model in "${models[@]}"; do
    [[ $'\n'$rows == *$'\n'"$model"$'\t'* ]] ||
        quit 2 "no checksums for $model; the known models are $(cut -f 1 <<<"$rows" | uniq | paste -s -d ' ')"
done
command -v curl >/dev/null || quit 1 "curl is not installed"
progress=(--silent --show-error)
[[ ! -t 2 ]] || progress=(--progress-bar)

for model in "${models[@]}"; do
    while read -r name _ revision file sum; do
        [[ $name != "$model" ]] || fetch "$name" "$revision" "$file" "$sum"
    done <<<"$rows"
done

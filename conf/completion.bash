# Bash completion for the adrpipe programs. Each is asked for its own options and settings.

_adrpipe_settings() {
    "${1%"${1##*/}"}twtok" --print-config 2>/dev/null | awk -F: '{
        depth = match($0, /[^ ]/); sub(/^ +/, "", $1); key[depth] = (depth > 1 ? key[depth - 2] "." : "") $1
    } $2 != "" { print key[depth] "=" }'
}

# With no match, bash completes file names.
_adrpipe() {
    local words=
    case $3 in
    -c | --config) words="accurate cocos default webradr" ;;
    -s | --set)
        words=$(_adrpipe_settings "$1")
        compopt -o nospace 2>/dev/null
        ;;
    *) [[ $2 != -* ]] || words=$("$1" --help 2>/dev/null | sed -nE 's/^ +(-., )?(--[a-z-]+).*/\2/p') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}

complete -o default -F _adrpipe twtok adr{ablate,batch,conv,dict,eval,fetch,filter,ner,rel,report,signal,uniq,vec}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

# Runs a command with 600 MB of address space, unless a sanitizer needs terabytes of it.
capped() (
    grep -q __asan_init "$ADRPIPE_BUILD/bin/twtok" || ulimit -v 600000
    "$@"
)

letters() {
    head -c "$1" /dev/zero | tr '\0' x
}

@test "a record larger than memory is refused, in an array or a table, and the run goes on" {
    run -3 --separate-stderr capped twtok -j 1 < <(printf '[{"text":"a"},{"text":"' && letters 700M && printf '"},{"text":"b"}]')
    same "$(pick .text <<<"$output") ${#stderr_lines[@]}" '"a" "b" 1'
    has "$stderr" 'longer than 16 MiB'
    run -3 --separate-stderr capped twtok -j 1 < <(printf 'id,text\n1,a\n2,"' && letters 40M && printf '\n3,b\n')
    same "$(pick .text <<<"$output") ${#stderr_lines[@]}" '"a" "b" 1'
}

@test "the row below a vast unclosed cell is kept, wherever the reads divide it" {
    for start in '' 3; do
        run -3 --separate-stderr twtok < <(printf 'id,text\n1,a\n2,"' && letters 17M && printf '\n%s' "$start" && sleep 1 && printf '0,b\n')
        same "$(pick .id <<<"$output")" "\"1\" \"${start}0\""
    done
}

@test "an array larger than memory is read" {
    item="{\"text\":\"a\",\"rest\":\"$(letters 70000)\"},"
    same "$({ printf '[' && { yes "$item" || true; } | head -n 10000 | tr -d '\n' && printf '{"text":"b"}]'; } | capped twtok -j 1 | wc -l)" 10001
}

@test "a text or a nesting past its limit costs that record alone" {
    run -3 --separate-stderr twtok < <(printf '{"text":"%s"}\n{"text":"a","b":%s}\n{"text":"c"}\n' "$(letters 1048577)" "$(repeat 300 '[')$(repeat 300 ']')")
    same "$(pick .text <<<"$output")" '"c"'
    has "$stderr" 'longer than 1 MiB'
    has "$stderr" 'nested more than 256 deep'
}

@test "a post with hundreds of drugs and events gives pairs in proportion" {
    posts "$(repeat 400 'Zoloft gave me a rash. Prozac gave me nausea. Paxil made me dizzy. Lipitor gave me muscle cramps. ')" |
        adrner | adrrel --keep-all >out
    same "$(pick '[(.drugs | length), (.events | length) >= 1600, ((.candidates | length) / (.events | length) | . > 0.5 and . <= 3)]' <out)" '[1600,true,true]'
}

@test "a report buried in other talk is found" {
    talk=$(repeat 17 'We drove up to the lake on Friday and met some old friends for dinner. The weather held, so we went out on the boat. Who won the game last night? ')
    same "$(echo "$talk Zoloft gave me a terrible headache. $talk" | pipe | pairs)" sertraline=headache
}

@test "training that is killed leaves the old model whole" {
    head -n 200 "$written" | adrfilter --train m
    cp m/linear.model before
    run -137 timeout -s KILL 1 adrfilter --train m < <(cat "$written" && sleep 2)
    run -1 bash -c "ulimit -f 8; adrfilter --train m '$written'"
    cmp before m/linear.model
    same "$(ls m)" linear.model
}

@test "every program fails on a full disk or a closed output, and is quiet under head" {
    while read -r command; do
        run -1 bash -c "$command >/dev/full"
        has "$output" 'No space left'
        run -1 bash -c "$command >&-"
        run bash -c "$command | true"
        same "$output" ""
    done <<END
adreval $written $written
adrconv $written
adrdict $fixtures/terminologies/rxnorm
adrvec --words $written
adruniq $written
adrsignal --csv $written
adrreport $written
END
}

@test "an unclosed quote and a vast cell cost their own row, in little memory" {
    capped twtok -j 1 < <(printf 'id,text\n1,"open\n' && seq -f '%.0f,a b c d e f g h' 2 1000000) 2>errors | wc -l >count || true
    same "$(cat count) $(wc -l <errors)" '999999 1'
    run -3 --separate-stderr capped twtok -j 1 < <(printf 'id,text\n1,a\n2,"' && seq 2500000 && printf '"\n3,b\n')
    same "$(pick .text <<<"$output") ${#stderr_lines[@]}" '"a" "b" 1'
}

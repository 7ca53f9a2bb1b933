#!/usr/bin/env bats
# Posts stay apart even if their ids have the same 64-bit hash, as these two do under FNV-1a.
load common

one=8yn0iYCKYHlIj4-BwPqk
two=GReLUrM4wMqfg9yzV3KQ

@test "adrsignal counts both posts" {
    { case_of $one 01 sertraline Nausea text && case_of $two 01 sertraline Nausea text; } >cases
    adrsignal cases >colliding
    sed "s/$two/another/" cases | adrsignal | cmp - colliding
    run -1 cmp -s colliding <(head -n 1 cases | adrsignal)
}

@test "adreval does not score one post as the other" {
    echo "{\"id\":\"$one\",\"text\":\"a\",\"gold\":{\"ae\":true}}" >gold
    run -3 adreval --level post gold <<<"{\"id\":\"$two\",\"text\":\"a\"}"
    has "$output" 'id is not in the gold'
}

@test "adrconv reads and writes both posts" {
    printf 'id\tclass\ttext\n%s\t1\ta rash\n%s\t0\ta walk\n' $one $two | adrconv --from smm4h >gold
    same "$(pick .text <gold)" '"a rash" "a walk"'
    adrconv --to brat --out brat gold
    same "$(cat brat/$one.txt) $(cat brat/$two.txt)" 'a rash a walk'
}

@test "adruniq neither merges nor suppresses one post for the other" {
    { case_of $one 01 sertraline Nausea text && case_of $two 01 sertraline Nausea text; } >cases
    same "$(adruniq cases | pick .count) $(adruniq --suppress <(echo $one) cases | pick .id)" "1 1 \"$two\""
}

#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2034 # common.bash and bats set the variables.
# Deleted and edited posts in adrbatch.
load common
load adrbatch

@test "a suppressed post's text goes from every file, with its reposts in other dumps" {
    plain_profile
    printf '%s\n' '{"id":"1","text":"Zoloft gave me a rash, quokka"}' '{"id":"2","text":"Prozac gave me a headache"}' >in/a
    echo '{"id":"3","text":"RT @fern: Zoloft gave me a rash, quokka"}' >in/b
    quiet
    has "$(gzip -dcf out/cases/b* out/listing.csv)" quokka
    echo 1 >out/suppress.txt
    for options in '' '--redo -s adrrel.threshold=0.1'; do
        # shellcheck disable=SC2086
        quiet $options
        same "$(mentions quokka) $(gzip -dc out/cases/* | pick .id)" '0 "2"'
    done
    : >out/suppress.txt
    quiet --redo
    same "$(listed id copies)" '1,2 2,1'
}

@test "the number of a row suppresses that row, and not a later dump's" {
    plain_profile
    for options in '-s adrbatch.aggregate_only=false' '-s adrbatch.aggregate_only=true'; do
        rm -rf out in/*
        sheet monday.csv '1,Zoloft gave me a headache' '2,lovely weather' '3,Lipitor gave me nausea'
        # shellcheck disable=SC2086
        again() { batch $options && same "$(cells out/signals.csv term | tr ' ' '\n' | sort | paste -sd ' ')" "$1"; }
        again 'Headache Nausea'
        printf '2\n3\n' >out/suppress.txt
        sheet tuesday.csv '2,Prozac gave me a rash' '3,Celexa gave me a cough'
        again 'Cough Headache Rash'
        rm out/ledger.sqlite
        again 'Cough Headache Rash'
    done
    echo 3 >>out/suppress.txt
    run -0 batch -s adrbatch.aggregate_only=true
    has "$output" 'listed again'
}

@test "a shared id is refused, and a key removes one post with its verdict and its later reposts" {
    plain_profile
    sheet a.csv '2,Zoloft gave me a headache quokka' '3,Lipitor gave me nausea'
    sheet b.csv '2,Prozac gave me a rash'
    quiet
    judge Headache yes wombat
    cp out/listing.csv old.csv
    quiet
    key=$(rows term key | grep -oP 'Headache,\K\S*')
    printf '2\n3\n' >out/suppress.txt
    for _ in 1 2; do
        run -1 batch
        has "$output" 'names different posts'
        has "$output" "$key"
        same "$(listed term)" 'Headache Rash'
    done
    printf '%s\n' "$key" 3 >out/suppress.txt
    quiet
    sheet c.csv '7,RT @amy: Zoloft gave me a headache quokka'
    cp old.csv out/listing.csv
    quiet
    same "$(listed id substance) $(mentions quokka) $(mentions wombat) $(wc -l <out/verdicts.tsv)" '2,fluoxetine 0 0 1'
    cp -r out before
    quiet
    diff -r before out
}

@test "Mastodon's own id suppresses a toot, and an entry that matches nothing is reported once" {
    plain_profile
    echo '{"id":"111","uri":"https://a.example/users/fern/statuses/111","account":{},"content":"Zoloft gave me a rash"}' >in/a
    for aggregate in false true; do
        rm -rf out
        quiet -s adrbatch.aggregate_only=$aggregate
        printf '%s\n' 111 1900000000000000007 55 >out/suppress.txt
        run -0 batch -s adrbatch.aggregate_only=$aggregate
        has "$output" 'suppress.txt:2: 1900000000000000007 matches nothing that is stored, and neither do 1 other'
        same "$(gzip -dc out/cases/*)" ''
        quiet -s adrbatch.aggregate_only=$aggregate
    done
    sheet b.csv '1900000000000000007,Prozac gave me a rash' '55,Celexa gave me a cough' '111,Lipitor gave me nausea'
    run -0 batch -s adrbatch.aggregate_only=true
    has "$output" 'the id 55 has now come in'
    same "$(cells out/signals.csv substance)" atorvastatin
}

@test "a list that cannot be read is reported each time, and what it said before stands" {
    plain_profile
    sheet a.csv '1,Zoloft gave me a rash'
    quiet
    echo 1 >out/suppress.txt
    quiet
    echo 1.3674E+18 >>out/suppress.txt
    sheet b.csv '5,RT @amy: Zoloft gave me a rash' '6,Prozac gave me a rash'
    for _ in 1 2; do
        run -1 batch
        has "$output" 'suppress.txt:2: this id was saved as a number'
        same "$(listed id)" 6
    done
}

@test "a deletion in a dump removes its post, whichever comes first" {
    plain_profile
    gone() { echo "{\"delete\":{\"status\":{\"id_str\":\"190000000000000000$1\"}}}"; }
    tweet() { echo "{\"id_str\":\"190000000000000000$1\",\"text\":\"$2 gave me a rash, quokka$1\"}"; }
    { tweet 1 Zoloft && tweet 2 Prozac && gone 3 && tweet 4 Celexa && gone 4; } >in/a
    quiet
    judge Rash yes
    { gone 1 && tweet 3 Lipitor; } >in/b
    quiet
    same "$(listed substance) $(mentions 'quokka[134]') $(wc -l <out/verdicts.tsv)" 'fluoxetine 0 2'
    agrees_with_filters
}

@test "a dump's deletion of a row takes no row of another dump that numbers its own" {
    plain_profile
    header=id,text,deleted
    for options in '-s adrbatch.aggregate_only=false' '-s adrbatch.aggregate_only=true'; do
        rm -rf out in/*
        # shellcheck disable=SC2086
        again() { batch $options "${@:2}" && same "$(cells out/signals.csv term | tr ' ' '\n' | sort | paste -sd ' ')" "$1"; }
        sheet 1.csv '1,Zoloft gave me a headache,' '2,Prozac gave me a rash,' '77,Lipitor gave me nausea,'
        sheet 2.csv '1,lovely weather,' '2,gone,true'
        again 'Headache Nausea Rash'
        next_day
        sheet 3.csv '78,lovely weather,' '77,gone,true'
        again 'Headache Rash'
        next_day
        sheet 4.csv '77,Celexa gave me a cough,' '79,RT @amy: Lipitor gave me nausea,'
        again 'Cough Headache Rash'
        again 'Cough Headache Rash' --redo -s adrrel.threshold=0.1
    done
}

@test "an edit that is no case retracts one, and deleting the edit deletes both" {
    plain_profile
    toot='"uri":"https://a.example/users/fern/statuses/1","account":{}'
    printf '%s\n' '{"id":"100","text":"Zoloft gave me a headache quokka"}' '{"id":"200","text":"Prozac gave me a rash"}' \
        "{$toot,\"content\":\"Lipitor gave me a rash\"}" >in/a
    for aggregate in true false; do
        rm -rf out in/b
        quiet -s adrbatch.aggregate_only=$aggregate
        same "$(gzip -dc out/cases/* | adruniq | wc -l)" 3
        printf '%s\n' '{"id":"101","text":"Hoovering gave me a headache","edit_history_tweet_ids":["100","101"]}' \
            '{"id":"201","text":"Prozac gave me a rash!","edit_history_tweet_ids":["200","201"]}' \
            "{$toot,\"content\":\"It was the soap\"}" "{${toot/fern/oak},\"content\":\"Good morning\"}" >in/b
        quiet -s adrbatch.aggregate_only=$aggregate
        same "$(gzip -dc out/cases/* | adruniq | pick '[.drugs[0].substance, .count]') $(cells out/signals.csv substance)" '["fluoxetine",2] fluoxetine'
        echo 101 >out/suppress.txt
        quiet -s adrbatch.aggregate_only=$aggregate
        same "$(gzip -dc out/cases/* | grep -c sertraline || true) $(mentions 'Hoovering\|quokka\|oak/')" '0 0'
    done
    same "$(listed id)" 201
}

@test "the version that was edited last stays, though an older one comes in a later dump" {
    plain_profile
    toot() { jq -nc --arg uri "https://a.example/users/fern/statuses/$1" --arg content "$2" "${@:3}" '{account: {}} + $ARGS.named'; }
    edited=(--arg edited_at 2025-01-02T00:00:00Z)
    { toot 1 'Zoloft gave me nausea' "${edited[@]}" && toot 2 'It was the soap' "${edited[@]}"; } >in/a
    quiet
    next_day
    { toot 1 'Zoloft gave me a headache' && toot 2 'Prozac gave me a rash'; } >in/b
    quiet
    same "$(listed term)" Nausea
}

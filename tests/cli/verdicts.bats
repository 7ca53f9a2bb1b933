#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2034 # common.bash and bats set the variables.
# A reviewer's days with adrbatch.
load common
load adrbatch

counts() {
    cells out/signals.csv substance term a | tr ' ' '\n' | sort | paste -sd ' '
}

# usage: hand_in TERM VERDICT TIME - as the page saves it
hand_in() {
    rows key substance term | tr ' ' '\n' | sed -n "1i key,substance,term,verdict,reviewer,reviewed_at
        s/,$1\$/&,$2,Bo,$3/p" >out/inbox/saved.csv
}

@test "the listing opens on what came in since the last review, whenever it was posted" {
    plain_profile
    header=id,created_at,text
    sheet a.csv '1,2025-01-05T00:00:00Z,Zoloft gave me a headache' '2,2025-01-04T00:00:00Z,Prozac gave me a seizure' \
        '3,2025-01-03T00:00:00Z,Prozac gave me nausea'
    quiet
    next_day
    sheet b.csv '4,2019-01-02T00:00:00Z,Celexa gave me a cough' '5,2019-01-01T00:00:00Z,Celexa gave me a stroke'
    judge Headache yes
    quiet
    same "$(rows id new source)" '5,new,b.csv 4,new,b.csv 2,,a.csv 3,,a.csv 1,,a.csv'
    same "$(rows first_seen | cut -d ' ' -f 2,3)" '2025-01-07T08:00:00Z 2025-01-06T08:00:00Z'
    quiet -s adrbatch.max_rows=3
    has "$(rows id)" '5 4 2 2_of_5_posts_are_left_out_here,_and_1_of_those_await_a_verdict'
    touch out/listing.csv
    quiet -s adrbatch.max_rows=3
    same "$(gzip -dc out/cases/* | adruniq | adrreport --verdicts out/verdicts.tsv --until 2025-01-06 | cells - id)" '2 3 1'
}

@test "verdicts change the counts, and keep who gave them, when, and what they were before" {
    plain_profile
    sheet a.csv '1,Zoloft gave me a headache' '2,Prozac gave me a rash'
    quiet
    judge Headache no
    cp out/listing.csv old.csv
    quiet
    same "$(counts)" 'fluoxetine,Rash,1'
    cp out/listing.csv old.csv
    quiet -s adrsignal.unreviewed=true
    same "$(counts)" 'fluoxetine,Rash,1 sertraline,Headache,1'
    hand_in Headache yes 2025-02-01T00:00:00Z
    cp out/inbox/saved.csv .
    quiet
    same "$(ls out/inbox) $(listed verdict reviewer)" ' , yes,Bo'
    cp old.csv out/listing.csv
    quiet
    same "$(counts)" 'fluoxetine,Rash,1 sertraline,Headache,1'
    judge Headache no
    quiet
    cp saved.csv out/inbox
    quiet
    same "$(cut -f 4,8,9 out/verdicts.tsv | tr '\t' , | paste -sd ' ')" \
        "verdict,reviewer,reviewed_at no,$(id -un),2025-01-06T08:00:00Z yes,Bo,2025-02-01T00:00:00Z no,Bo,2025-01-06T08:00:00Z"
}

@test "a verdict that is saved while a run is at work is kept" {
    plain_profile
    sheet a.csv '1,Zoloft gave me a headache' '2,Prozac gave me a rash'
    quiet
    # The page is written between the reading of the listing and its replacement. Its template is a
    # pipe here, which holds the run at that point.
    cp -rs "$(realpath "$ADRPIPE_BUILD/share/adrpipe")" data
    rm data/report/page.html && mkfifo data/report/page.html
    sheet b.csv '3,Lipitor gave me nausea'
    ADRPIPE_DATA=$PWD/data batch 3>&- &
    { judge Headache yes && echo first; } >data/report/page.html
    until grep -q Headache out/verdicts.tsv 2>/dev/null || ! kill -0 $!; do sleep 0.05; done
    kill -0 $! && echo second >data/report/page.html
    wait $!
    same "$(listed term verdict)" 'Headache,yes Nausea, Rash,'

    sed 's/,Rash,,/,Rash,no,/' out/listing.csv >saved
    exec 8<>out/listing.csv
    sheet c.csv '4,Celexa gave me a cough'
    run -0 batch 8>&-
    has "$output" 'listing.csv is open'
    cat saved >&8
    exec 8>&-
    quiet
    same "$(listed term verdict)" 'Cough, Headache,yes Nausea, Rash,no'
}

@test "a verdict, and a suppression, stay with a post without an id when its time is read anew" {
    plain_profile
    header=created_at,text
    sheet a.csv '2025-01-05 10:00:00,Zoloft gave me a headache' '2025-01-05 11:00:00,Prozac gave me a rash quokka'
    batch -s twtok.timezone=UTC
    judge Headache yes
    rows term key | grep -oP 'Rash,\K\S*' >out/suppress.txt
    quiet -s twtok.timezone=UTC
    before=$(rows key)
    next_day
    quiet --redo -s twtok.timezone=Asia/Tokyo
    [ "$(rows key)" != "$before" ]
    same "$(rows verdict created_at first_seen) $(mentions quokka)" 'yes,2025-01-05T01:00:00Z,2025-01-06T08:00:00Z 0'
}

@test "a confirmed case outlasts a --redo that no longer finds it" {
    plain_profile
    sheet a.csv '1,Zoloft gave me a headache' '2,Prozac gave me a rash' '3,Lipitor gave me nausea and a cough'
    quiet
    judge Headache yes
    judge Nausea yes
    printf 'substance\tname\natorvastatin\tlipitor\n' >drugs.tsv
    printf 'term\nCough\n' >events.tsv
    quiet --redo -s terms.starter=false -s terms.drugs=drugs.tsv -s terms.events=events.tsv
    same "$(listed term verdict)" 'Cough, Headache,yes Nausea,yes'
}

@test "no edit to the listing stops a run or a suppression" {
    plain_profile
    sheet a.csv '1,Zoloft gave me a headache' '2,Prozac gave me a rash quokka'
    quiet
    sed -i 's/gave me a headache/gave me a headache (a joke)/' out/listing.csv
    echo 2 >out/suppress.txt
    quiet
    same "$(rows 'edited text') $(mentions quokka)" 'Zoloft_gave_me_a_headache_(a_joke) 0'
    printf 'PK\3\4 a workbook' >out/listing.csv
    run -0 batch
    has "$output" 'listing.csv.unread'
    same "$(listed id)" 1
    gzip <out/listing.csv | head -c 99 | tee broken >out/inbox/broken && cp broken out/listing.csv
    sheet b.csv '3,Lipitor gave me nausea'
    run -1 batch
    same "${#lines[@]} $(cells out/signals.csv term)" '2 Nausea Headache'
    cmp broken out/listing.csv
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# adrbatch's folder: it outlasts kills, full disks, lost files and upgrades.
load common
load adrbatch

# The fixture was made by 0.1.0 (commit 23ec15f). It has two editions of a sheet, a retracted toot,
# a stored verdict, one that is only in the listing, and the entries 2 (a case) and 4 (none).
old_folder() {
    rm -rf "$1" && cp -r "$fixtures/folder-0.1.0" "$1"
}

@test "a folder of 0.1.0 is migrated with its cases, verdicts, notes and suppressions, without its dumps" {
    plain_profile
    old_folder out
    touch -d 2025-01-02T03:04:05Z out/manifests/export.csv.json
    SOURCE_DATE_EPOCH='' run -0 batch
    has "$output" 'written by adrpipe 0.1.0'
    same "$(listed id verdict note source)" '1,yes,seen_twice,export.csv 3,no,,export.csv 5,,,export.csv'
    has "$(listed id first_seen)" '1,2025-01-02T03:04:05Z'
    same "$(cells out/signals.csv term)" 'Dizziness Headache'
    gzip -dc out/cases/*.gz | jq -c 'del(.first_seen, .dump)' | cmp - <(gzip -dc "$fixtures"/folder-0.1.0/cases/*.gz | jq -c .)
    quiet
    sheet later.csv '2,Lexapro gave me a cough' '4,Celexa gave me a cough' '9,RT @amy: Prozac gave me a rash quokka'
    run -0 batch
    has "$output" 'a later post has the id 4 too, and stays'
    same "$(listed id) $(mentions quokka)" '1 2 3 4 5 0'
    agrees_with_filters
}

@test "whatever is lost or damaged is made again from what is left" {
    plain_profile
    dump a.gz 1 40
    sheet b.csv '1,Zoloft gave me anosmia' '2,Prozac gave me a rash quokka'
    quiet
    judge Anosmia no wombat
    echo 2 >out/suppress.txt
    quiet
    mv out clean && mv in gone && mkdir in
    while IFS='|' read -r mishap message; do
        rm -rf out && cp -r clean out
        (cd out && eval "$mishap")
        run -0 batch
        has "$output" "$message"
        alike clean out
        quiet
    done <<'END'
rm ledger.sqlite|rebuilt from the files
: >ledger.sqlite|rebuilt from the files
echo 'no database, though long enough to have been one' >ledger.sqlite|the ledger is damaged
truncate -s 20000 ledger.sqlite|the ledger is damaged
rm -r cases|restored from the ledger
truncate -s 500 cases/a.gz.jsonl.gz|restored from the ledger
: >cases/a.gz.jsonl.gz|restored from the ledger
rm -r manifests suppressed.jsonl verdicts.tsv listing.csv|restored from the ledger
rm report.html signals.csv|
END
    rmdir in && mv gone in
    rm -r out/cases out/ledger.sqlite
    run -3 batch
    has "$output" 'a.gz.jsonl.gz is lost'
    alike clean out
    rm -r out/*
    quiet
    same "$(listed id)" "$(cells clean/listing.csv id | sed 's/$/ 2/' | tr ' ' '\n' | sort -u | paste -sd ' ')"
}

@test "after a full disk, the next run ends with the same files" {
    plain_profile
    dump a.gz 1 400
    dump b.gz 401 410
    adrbatch in clean
    for blocks in 0 1 8 40 150 300; do
        run -1 bash -c "ulimit -f $blocks; adrbatch in out 2>&1 | cat; exit \${PIPESTATUS[0]}"
    done
    batch
    alike clean out
}

# KILLS=200 runs the long form.
@test "runs killed at random moments, also in a migration, lose and repeat no case and no verdict" {
    plain_profile
    for day in 0 1 2; do dump "$day.gz" $((day * 40 + 1)) $((day * 40 + 50)); done
    sheet export.csv '5,Lyrica gave me dizziness' '6,Celexa gave me a cough'
    prepare() {
        old_folder "$1" && mkdir "$1/inbox"
        # Enough old cases for the migration to be a fair share of the run.
        jq -nc 'range(1500) | {id: "old-\(.)", text: "post \(.)", drugs: [{substance: "d\(. % 7)"}], events: [{term: "t\(. % 5)"}],
            relations: [{drug: 0, event: 0}]}' | gzip >"$1/cases/many.jsonl.gz"
        cells "$1/listing.csv" key substance term | tr ' ' '\n' | sed -n '1i key,substance,term,verdict
            s/Dizziness$/&,no/p' >"$1/inbox/saved.csv"
        printf '%s\n' old-7 "$(pipe in/1.gz | jq -r .id | sed -n 20p)" >>"$1/suppress.txt"
    }
    prepare start
    cp -r start clean
    start=${EPOCHREALTIME/./}
    adrbatch in clean
    length=$((${EPOCHREALTIME/./} - start)) RANDOM=1 killed=0 in_migration=0
    same "$(cut -f 3,4 clean/verdicts.tsv | paste -sd ' ' | tr '\t' ,)" 'term,verdict Headache,yes Nausea,no Dizziness,no'
    while ((killed < ${KILLS:-20})); do
        rm -rf out && cp -r start out
        for round in 1 2 3; do
            # By turns the whole process group, and only the process that was started.
            setsid adrbatch in out 3>&- &
            sleep "$((length * (RANDOM % 1000) / (round == 1 ? 1000 : 2000)))e-6"
            kill -9 -- "$( ((round == 3)) || echo -)$!" 2>/dev/null || true
            wait $! || {
                same $? 137
                ((++killed))
            }
            [ ! -e out/ledger.sqlite ] || [ -s out/ledger.sqlite ] || ((++in_migration))
        done
        batch
        alike clean out
    done
    echo "# $killed kills, $in_migration of them in the migration" >&3
}

@test "day by day, the ledger comes to what the filters make of all the files" {
    plain_profile
    # Copies, near copies, reposts, edits and deletions, which reach back and forth over the days.
    jq -nc --argjson drugs '["Zoloft","Prozac","Lipitor"]' --argjson terms '["a rash","nausea","a headache","insomnia"]' '
        def text: "\($drugs[. % 3]) gave me \($terms[. % 4]) " + ([range(14) as $i | "w\(. * 14 + $i)x"] | join(" "));
        def id: "19000000000000\(1000 + .)";
        range(240) | (. * 37 % 120) as $other | {id: id, created_at: "2025-01-\(10 + . * 7 % 19)T00:00:00Z"} + (
            if . < 120 then {text: text}
            else [{text: ($other | text + " too")}, {text: ($other | text), repost_of: ($other | id)},
                {text: "RT @oak: \($other | text)"}, {text: (. | text), edit_of: ($other | id)},
                {text: "all is well", edit_of: ($other | id)}, {id: ($other | id), deleted: true, text: ""},
                {text: "RT @oak: \($other | text[:70])…"}][. % 7] end)' |
        awk '{ print >"day" NR * 11 % 6 }'
    for day in 3 0 5 1 4 2; do
        mv day$day in
        next_day
        quiet
        agrees_with_filters
        judge Nausea no
    done
    (($(wc -l <unique) < 120 && $(wc -l <unique) > 60))
    quiet -s adrsignal.level=soc -s adrsignal.by=week -s terms.products=Zoloft
    agrees_with_filters -s adrsignal.level=soc -s adrsignal.by=week -s terms.products=Zoloft
}

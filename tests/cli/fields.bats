#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # common.bash and bats set the variables; JSON has dollar signs.
# Finding a post's fields by their names and values, in tables and in JSON alike.
load common

# usage: both_ways CSV JQ-FILTER - what a table gives; the same rows as JSON must give it too
both_ways() {
    printf '%b' "$1" >rows.csv
    jq -Rnc '[inputs | split(",")] | .[0] as $names | .[1:][] | [$names, .] | transpose
        | map({(.[0]): .[1]}) | add' rows.csv >rows.jsonl
    twtok rows.csv | pick "$2" >from-table
    twtok rows.jsonl | pick "$2" | cmp - from-table && cat from-table
}

@test "a text has many names, in any case and with any separators" {
    for name in 'Comment Text' reviewBody MESSAGE post-content selftext patient_story_text caption; do
        same "$name $(both_ways "likes,$name\n3,it made me itch\n" .text 2>&1)" "$name \"it made me itch\""
    done
}

@test "where no name is known, the values show the text and the time" {
    same "$(both_ways 'wer,wann,was\nFern Oak,2025-02-03,it made me itch\nAsh Elm,2025-02-04,my feet are numb now\n' '[.created_at, .text]' 2>&1)" \
        '["2025-02-03T00:00:00Z","it made me itch"] ["2025-02-04T00:00:00Z","my feet are numb now"]'
    same "$(printf '0,71,fern,it made me itch\n4,72,ash,my feet are numb now\n' | twtok | pick .text)" '"it made me itch" "my feet are numb now"'
    same "$(both_ways 'comments,post\n12,it made me itch\n' .text)" '"it made me itch"'
}

@test "what is still ambiguous gets a message that names the columns" {
    printf 'n,left,right\n1,it made me itch all day,my feet are numb right now\n' >two.csv
    run -1 twtok two.csv
    has "$output" 'which may be left or right; name one with --field text=NAME'
    run -0 --separate-stderr twtok < <(printf 'id,text,later\n1,a rash,my feet are numb right now\n2,an itch,and then my hair fell out\n')
    same "$(pick .text <<<"$output") ${#stderr_lines[@]}" '"a rash" "an itch" 1'
    has "$stderr" 'input:2: prose was not read at later'
}

@test "a profile and a cleaned copy are left in silence" {
    same "$(both_ways 'text,user_bio,stems\nit made my ankles itch,I like to walk my dog,it made my ankl itch\n' .text 2>&1)" '"it made my ankles itch"'
}

@test "the parts of a review make one post" {
    same "$(both_ways 'effectsReview,rating,sideEffects,otherReview\nIt works.,4,Mild Ones,I felt faint.\n' .text)" '"It works.\n\nI felt faint."'
    same "$(both_ways 'Headline,Opening Text,Hit Sentence\n,It works. I felt faint.,I felt faint.\n' .text)" '"It works. I felt faint."'
}

@test "ids and times have many names, and a name may give the zone" {
    same "$(both_ways 'reviewId,publishedAt,text\nr1,2025-02-03T04:05:06Z,a\n' '[.id, .created_at]')" '["r1","2025-02-03T04:05:06Z"]'
    same "$(both_ways 'uri,Date (UTC),text\nat://x/1,2025-02-03 04:05:06,a\n' '[.id, .created_at]' 2>&1)" '["at://x/1","2025-02-03T04:05:06Z"]'
    same "$(both_ways 'user_id,user_created_at,text\n7,2020-01-01,a\n' '[.id[:4], .created_at]')" '["made",null]'
    same "$(posts '{"_id":{"$oid":"5f"},"created":{"$date":{"$numberLong":"1738555506000"}},"text":"a"}' | pick '[.id, .created_at]')" '["5f","2025-02-03T04:05:06Z"]'
}

@test "an id that ends in zeros is kept if the column's others are exact" {
    same "$(printf 'id,text\n911111111111111000,a\n911111111111111234,b\n' | twtok 2>&1 | pick .id)" '"911111111111111000" "911111111111111234"'
}

@test "a comment's own id beats its thread's, and a shared id is no edit" {
    same "$(both_ways 'post_id,comment_id,comment\np,c1,a rash\np,c2,an itch\n' .id)" '"c1" "c2"'
    for rows in 'post_id,text\np,a rash\np,an itch\n' 'id,date,text\n7,2025-02-03,a rash\n7,2025-02-04,an itch\n' \
        'id,text\nhttp://f.example/7,a rash\nhttp://f.example/7,an itch\n'; do
        same "$(both_ways "$rows" '.id[:4]') $(twtok rows.csv | adruniq | wc -l)" '"made" "made" 2'
    done
    same "$(both_ways 'id,text\n7,Zorpex gave me a bad rash\n7,Zorpex gave me a very bad rash\n' .id)" '"7" "7"'
}

@test "a thread that each row repeats is written once, however the rows are batched" {
    same "$(both_ways 'thread_title,reply\nMy rash,poor you\nMy rash,see a doctor\n' .text)" '"My rash" "poor you" "see a doctor"'
    same "$(both_ways 'id,title,selftext,body\nt,Week one,My rash,poor you\nt,Week one,My rash,see a doctor\n' '[.id[:4], .text]')" \
        '["t","Week one\n\nMy rash"] ["made","poor you"] ["made","see a doctor"]'
    { echo post_title,comment && seq -f 'My rash,reply %g' 40000; } | twtok -j 2 --stats stats >out
    same "$(grep -c 'My rash' out) $(pick '[.read, .written]' <stats)" '1 [40002,40001]'
}

@test "a review's drug is used, and so is a forum's" {
    same "$(both_ways 'drugName,review\nZorpex,it made me itch\nNA,me too\n' '.drugs[0].substance')" '"zorpex" null'
    same "$(both_ways 'drug,text\n1,a\n0,b\n' .drugs)" 'null null'
    same "$(both_ways 'subreddit,body\nr/ozempic,day 3\nAskDocs,day 4\n' '.drugs[0].text')" '"Ozempic" null'
    printf 'Forum,Drug\nZorpexUsers,Zorpex\nOzempic,\n' >forums.csv
    same "$(printf 'forum,text\nzorpex-users,a\nOzempic,b\nZoloft,c\n' | twtok -s twtok.forums=forums.csv | pick '.drugs[0].text')" '"Zorpex" null "Zoloft"'
    for option in -stwtok.starter_forums=false --field=drug=; do
        same "$(twtok $option rows.csv | pick .drugs)" 'null null'
    done
    same "$(posts '{"drug":{"name":"Zorpex"},"reviews":[{"text":"a"}]}' '{"Zoloft":[{"text":"b"}]}' | pick '.drugs[0].text')" '"Zorpex" "Zoloft"'
}

@test "each starter forum names a drug that the starter dictionary knows" {
    grep -v '^#' "$source_root/conf/terms/forums.tsv" | cut -f 1 | sed '1s/$/,text/; 1!s/$/,a/' | twtok | adrner -s adrner.engines=dictionary |
        jq -r '.drugs[0].substance' | sort -u >found
    same "$(cut -f 1 "$source_root/conf/terms/drugs.tsv" | sort | comm -13 - found)" ""
    (($(wc -l <found) > 80))
}

@test "a --field that fits only some dumps does not fail the others" {
    printf 'pill,said\nZorpex,a rash\n' >reviews.csv
    printf 'id,body\n1,an itch\n' >comments.csv
    same "$(twtok --field drug=pill --field text=said reviews.csv comments.csv 2>&1 | pick '[.text, .drugs[0].text]')" '["a rash","Zorpex"] ["an itch",null]'
    run -0 --separate-stderr twtok -s twtok.fields=drug=pill comments.csv
    same "$(pick .text <<<"$output")" '"an itch"'
}

@test "--explain says what each field is taken for, and quotes no post" {
    printf 'post_id,user,Comment,later\np,fern,a rash,my feet are numb right now\np,ash,an itch,and then my hair fell out\n' >rows.csv
    echo '{"page":{"items":[{"id":1,"body":"a rash"}]}}' >page.json
    run -0 twtok --explain rows.csv page.json "$fixtures/dumps/gnip.jsonl"
    for part in 'rows.csv: a table of 4 columns' 'text Comment' 'prose, not read later' 'shared, and so no id post_id' 'left user' \
        'objects at page.items[]' 'text body' 'shape "Gnip"' '--field text=NAME'; do
        has "$(tr -s ' ' <<<"$output")" "$part"
    done
    run -1 grep -E 'rash|fern' <<<"$output"
}

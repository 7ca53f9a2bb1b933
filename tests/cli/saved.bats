#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# Files as people save them.
load common

table() {
    printf 'id,created_at,text\n1,2025-01-16T08:00:00Z,"café ""so""\nbad"\n2,2025-01-16T08:00:00Z,-5 kg\n'
}

@test "a table gives the same posts however it was saved" {
    table | twtok >expected
    same "$(pick .text <expected)" '"café \"so\"\nbad" "-5 kg"'
    for saving in 'sed s/$/\r/' 'tr \n \r' 'tr , ;' 'tr , \t' 'sed 1s/^/\xef\xbb\xbf/' 'sed 1s/.*/\U&/' 'sed 1s/_a/\x20A/' \
        'sed 1iExport,,\n' 'sed 1isep=,' 'sed 3a,,\n' 'sed /so/!s/$/,,/' 'head -c -1' 'sed s/,/,\x20/g' \
        'iconv -f UTF-8 -t UTF-16' 'iconv -f UTF-8 -t UTF-32'; do
        table | $saving | twtok | cmp - expected || same "$saving" 'the same'
    done
}

@test "another encoding must be named, and a byte-order mark beats the name" {
    table | iconv -f UTF-8 -t WINDOWS-1252 >ansi.csv
    twtok --encoding windows-1252 ansi.csv | cmp - <(table | twtok)
    table | iconv -f UTF-8 -t UTF-16 | twtok --encoding windows-1252 | cmp - <(table | twtok)
    run -3 --separate-stderr twtok ansi.csv
    has "$stderr" 'ansi.csv:2: not valid UTF-8; name the file'
    run -2 twtok --encoding klingon ansi.csv
    run -3 --separate-stderr twtok --encoding windows-1252 < <(printf 'a\x81\nb\n')
    same "$(pick .text <<<"$output")" '"b"'
}

@test "stray quotes swallow no row" {
    same "$(printf 'id\ttext\n1\t"so" bad\n2\t"open\n3\tshut"\n' | twtok | pick .text)" '"\"so\" bad" "\"open" "shut\""'
    run -3 --separate-stderr twtok < <(printf 'id,text\n1,a,b\n2,"open\n3,fine\n4\n5,#NAME?\n')
    same "$(pick .text <<<"$output") ${#stderr_lines[@]}" '"fine" 4'
    run -3 --separate-stderr twtok < <(printf 'id,text,by\n1,"open,fern\n2,fine,oak\n3,5 foot 4",ash\n')
    same "$(pick .text <<<"$output") ${#stderr_lines[@]}" '"fine" "5 foot 4\"" 1'
    same "$(printf 'id,text\n1,"I took\n1,000 mg"\n2,"so\nwell,then"\n' | twtok | pick .text)" '"I took\n1,000 mg" "so\nwell,then"'
    same "$(printf 'by,text,stars\nFern,"good,cheap\nbut slow,sadly",4\n' | twtok | pick .text)" '"good,cheap\nbut slow,sadly"'
}

# usage: times [OPTION]... <TIMES
times_of() {
    jq -Rc '{text: "a", created_at: .}' | twtok "$@" | pick .created_at
}

@test "every unambiguous spelling of a time gives the same" {
    while read -r time; do
        same "$time $(times_of <<<"$time")" "$time \"2025-01-16T20:05:00Z\""
    done <<'END'
2025-01-16 20:05 UTC
2025/01/16 21:05:00+01
20250116T200500Z
16.01.2025 21:05 CET
1/16/2025 3:05 PM EST
1/16/25 12:05 pm -0800
16-Jan-25 20:05:00 GMT
January 16th, 2025 at 8:05 PM UTC
Thu, 16 Jan 2025 20:05:00 +0000
Thu Jan 16 15:05:00 -0500 2025
Fri Jan 17 2025 01:35:00 GMT+0530 (India Standard Time)
1737057900
1737057900999
END
}

@test "an ambiguous time is left out with one message, and an option settles it" {
    run -0 --separate-stderr times_of <<<$'04/03/2021 09:15\n05/03/2021 09:15'
    same "$output ${#stderr_lines[@]}" 'null null 1'
    has "$stderr" '-s twtok.date_order='
    same "$(times_of --date-order dmy --timezone +01:00 <<<'04/03/2021 09:15')" '"2021-03-04T08:15:00Z"'
    same "$(times_of --date-order mdy --timezone Europe/Berlin <<<'04/03/2021 09:15')" '"2021-04-03T07:15:00Z"'
    same "$(times_of --timezone UTC <<<$'2021-03-04\n44259.385416667')" '"2021-03-04T00:00:00Z" "2021-03-04T09:15:00Z"'
    run -2 twtok --timezone Mars/Olympus
}

@test "ids that a spreadsheet destroyed get one message, and merge no posts" {
    run -0 --separate-stderr twtok < <(printf 'id;text\n1,3674E+18;a\n1,3674E+18;b\n1367403188843440000;c\n7.0;d\n"=""8""";e\n1e5;f\n')
    same "$(jq -sc 'map(.id) | [(unique | length), map(.[:4])]' <<<"$output")" '[6,["made","made","made","7","8","1e5"]]'
    same "${#stderr_lines[@]}" 1
    has "$stderr" 'export the column as text'
    same "$(printf 'id,text\n1.3674E+18,a rash\n1.4112E+18,a rash\n1.4112E+18,a rash\n' | twtok | adruniq | pick .count)" '1 1 1'
}

@test "a plain date stays on its day in any zone" {
    for zone in '' Europe/Berlin -08:00; do
        run -0 times_of -s twtok.timezone="$zone" <<<$'2021-03-01\n1 March 2021\n44256\n2021-03-01 00:00:00'
        same "$(tr ' ' '\n' <<<"$output" | uniq)" '"2021-03-01T00:00:00Z"'
    done
    same "$(times_of <<<'2021-03-01T00:00:00+01:00')" '"2021-02-28T23:00:00Z"'
    printf 'date,time,text\n2021-03-01,09:15,a\n' >times.csv
    has "$(twtok times.csv 2>&1)" '-s twtok.timezone=UTC'
    same "$(twtok -s twtok.timezone=UTC times.csv | pick .created_at)" '"2021-03-01T09:15:00Z"'
}

# usage: texts_of CONTENT [OPTION]... - which must be the same from a .csv file and from a pipe
texts_of() {
    printf '%b' "$1" >table.csv
    twtok "${@:2}" table.csv >posts && twtok "${@:2}" <table.csv | cmp - posts && pick .text <posts
}

@test "a title that names a text is not the header" {
    for title in 'Type:,Tweet,\n,,' 'Tweet text,,' Review Title,Review 'Type:,Tweet\nBy:,Fern Oak' 'Exported by,Fern'; do
        same "$title $(texts_of "$title\nauthor,id,text\nFern Oak,1,a rash\n")" "$title \"a rash\""
        same "$title $(texts_of "$title\nauthor,text\nFern Oak,a rash\nAsh,an itch\n")" "$title \"a rash\" \"an itch\""
    done
    same "$(texts_of 'Review\nstars,text\n1,a rash\n2,an itch\n')" '"a rash" "an itch"'
}

@test "a row of data is not the header" {
    for content in 'author,type,said\nfern,post,a rash\noak,comment,an itch\n' 'role,type,said\nuser,post,ok\nuser,reply,no\n' \
        'Tweet text,,\nwho,when,said\nFern Oak,now,a rash\n' \
        'Review\nwho,said\nFern Oak,a rash\n' 'Type:,Tweet\nwho,said\nFern Oak,a rash\n'; do
        run -1 --separate-stderr twtok < <(printf '%b' "$content")
        same "$output" ""
        has "$stderr" '--field text='
    done
    same "$(texts_of 'author,type,said\nfern,post,a rash\noak,comment,an itch\n' --field text=said)" '"a rash" "an itch"'
    same "$(texts_of 'fern,post,it gave me a rash\noak,reply,an itch\n')" '"it gave me a rash" "an itch"'
    same "$(texts_of 'role,type,text\nuser,post,a rash\nuser,text,hello\nuser,comment,ok\n')" '"a rash" "hello" "ok"'
    same "$(texts_of 'text\nrash,itch\ngas,pain\n' --field text=text)" '"rash,itch" "gas,pain"'
    same "$(texts_of '1,fern,a\n2,oak,b\n3,ash,c\n' --field text=3)" '"a" "b" "c"'
}

@test "spaced rows are a table, and prose with a comma is not" {
    for content in 'user, when, said\nFern Oak, 2021-03-04, a rash\n' 'user, said\nFern Oak, a rash, an itch\nAsh, no\n' \
        'Fern Oak, 2021-03-04, a rash\nAsh, 2021-03-05, well, an itch\n' 'who, text\nFern Oak, a rash\n' 'text,me\nProzac, rash\n'; do
        run -1 --separate-stderr twtok < <(printf '%b' "$content")
        same "$output" ""
    done
    same "$(texts_of 'user, when, said\nFern Oak, 2021-03-04, a rash\n' --field text=said)" '"a rash"'
    same "$(posts 'an itch' 'text,me' 'Prozac, rash' | pick .text)" '"an itch" "text,me" "Prozac, rash"'
    same "$(posts 'an itch' 'time, text' 'a rash' | wc -l)" 3
}

@test "joined exports each go by their own header" {
    for second in 'id,text,author\n2,b,Oak' '\xef\xbb\xbfText,User\r\nb,Oak\r' 'author;likes;tweet_id;body\nOak;0;2;b'; do
        same "$second $(texts_of "id,author,text\n1,Fern,a\n$second\nid,author,text\n3,Ash,c\n")" "$second "'"a" "b" "c"'
    done
    for _ in 1 2 3; do
        echo id,author,text && seq -f '%g,Fern,a' 9000 && echo id,text,author && seq -f '%g,a,Oak' 9000
    done | twtok -j 2 | jq -r .text | uniq -c >counts
    same "$(xargs <counts)" '54000 a'
    run -3 --separate-stderr twtok < <(printf 'id,author,text\n1,Fern,a\nid,said,author\n2,b,Oak\n')
    same "$(pick .text <<<"$output")" '"a"'
    has "$stderr" ':4: a further table with no known column of text'
}

@test "a title is joined, and a second column of text is not passed over" {
    same "$(texts_of 'id,title,body\n1,Seizures,Anyone else?\n2,Cramps,\n3,NA,a rash\n')" \
        '"Seizures\n\nAnyone else?" "Cramps" "a rash"'
    same "$(texts_of 'id,title\n1,Cramps\n' --field text=title)" '"Cramps"'
    same "$(texts_of 'Post,Comment\na rash,an itch\n')" '"a rash" "an itch"'
    run -1 texts_of 'id,text,text\n1,a rash,an itch\n'
    same "$(texts_of 'Post,Comment\na rash,an itch\n' --field title=Post --field text=Comment)" '"a rash\n\nan itch"'
    same "$(texts_of 'text,full_text\na ra,a rash\n')" '"a rash"'
}

# usage: column_of NAME VALUE... - a record for each value
column_of() {
    { echo "text,$1" && printf 'a rash,%s\n' "${@:2}"; } | twtok
}

@test "English is en however it is spelt, and an unknown language is left out" {
    same "$(column_of language English ENG EN en-US en_GB 'English (UK)' "['en']" Englisch | jq -r .lang | uniq)" en
    same "$(column_of lang NA n/a unknown NULL - '#N/A' 'Not known' | jq -r .lang | uniq)" null
    same "$(column_of lang de es-MX French | pick .lang)" '"de" "es-MX" "French"'
}

@test "missing and false values name no post, and a count is no repost" {
    for name in repost_of edit_of retweet is_retweet; do
        same "$name $(column_of $name NA NULL NaN None '\N' 0 0.0 FALSE FALSCH -1 | jq -c '[.repost, .repost_of, .edit_of]' | uniq)" "$name [false,null,null]"
    done
    same "$(column_of retweet TRUE WAHR 1 yes 0 | pick .repost)" 'true true true true false'
    same "$(column_of retweet 1 12 0 | pick .repost)" 'false false false'
    same "$(column_of repost_of TRUE 7 | pick '[.repost, .repost_of]')" '[true,null] [true,"7"]'
    same "$(column_of id NA FALSE 0 | pick '.id[:4]')" '"made" "made" "0"'
    same "$(echo '{"text":"a","repost":12,"repost_of":false}' | twtok | pick '[.repost, .repost_of]')" '[false,null]'
}

@test "a dictionary and a profile give the same however they were saved" {
    found() {
        posts 'Zorpéx' | adrner "$@" | pick '.drugs[].substance'
    }
    for saving in cat 'sed s/$/\r/' 'tr \n \r' 'tr \t ;' 'tr \t ,' 'sed 1s/.*/Ours\n\n\U&/' 'iconv -f UTF-8 -t UTF-16'; do
        printf 'substance\tname\nzorpine\tZorpéx\n' | $saving >drugs.tsv
        same "$saving $(found -s terms.drugs=drugs.tsv)" "$saving \"zorpine\""
    done
    for saving in 'sed s/$/\r/' 'sed 1s/^/\xef\xbb\xbf/' 'iconv -f UTF-8 -t UTF-16'; do
        printf 'terms:\n  drugs: [drugs.tsv]\n' | $saving >mine.yaml
        same "$saving $(found -c mine.yaml)" "$saving \"zorpine\""
    done
    printf 'substance\tname\nzorpine\tZorp\xe9x\n' >drugs.tsv
    same "$(found -s terms.drugs=drugs.tsv -s terms.encoding=windows-1252)" '"zorpine"'
    run -2 found -s terms.drugs=drugs.tsv
    has "$output" terms.encoding
}

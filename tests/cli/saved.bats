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
    has "$stderr" '--date-order'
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

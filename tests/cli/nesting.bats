#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # common.bash and bats set the variables; JSON has dollar signs.
# Posts within wrappers, threads, data frames and workbooks.
load common

# usage: found JQ-FILTER <JSON - which must be read in silence, and accounted for
found() {
    twtok --stats stats 2>&1 | pick "$1" && jq -e '.read == .written + ([0, .dropped[]] | add)' stats >/dev/null || echo miscounted
}

@test "replies are read at every depth, under any wrapper" {
    same "$(jq -nc 'reduce range(100) as $n ({text: "last"}; {id: $n, body: "reply \($n)", replies: [.]})' | found .text | wc -w)" 201
    same "$(found .text <<<'{"ok":true,"x":{"y":[{"z":{"title":"Week one","comments":["a rash","an itch"]}}]}}')" '"Week one" "a rash" "an itch"'
    same "$(found .text <<<'{"users":[{"about":"I like to walk my dog","posts":[{"text":"a rash"}]}]}')" '"a rash"'
    same "$(found '[.id, .text]' <<'END'
{"kind":"Listing","data":{"children":[{"kind":"t1","data":{"id":"a","subreddit_id":"t5_1","created_utc":1738555506,"body":"one","replies":{"data":{"children":[{"kind":"t1","data":{"id":"b","created_utc":1738555507,"body":"two","replies":""}},{"kind":"more","data":{"children":["c"]}}]}}}}]}}
{"thread":{"$type":"app.bsky.feed.defs#threadViewPost","post":{"uri":"at://d/p/2","record":{"text":"three"}},"parent":{"post":{"uri":"at://d/p/1","record":{"text":"four"}}},"replies":[{"post":{"uri":"at://d/p/3","record":{"text":"five"}}}]}}
{"ancestors":[],"descendants":[{"uri":"m/1","account":{},"content":"<p>six</p>"}]}
END
    )" '["t1_a","one"] ["t1_b","two"] ["at://d/p/2","three"] ["at://d/p/1","four"] ["at://d/p/3","five"] ["m/1","six"]'
}

@test "collectors' and APIs' envelopes give the post with its id and time" {
    while read -r envelope; do
        same "$(found '[.id, .created_at, .text]' <<<"$envelope")" '["41","2025-02-03T04:05:06Z","a rash"]'
    done <<'END'
{"id":9,"source_platform":"x.com","data":{"rest_id":"41","legacy":{"created_at":"Mon Feb 03 04:05:06 +0000 2025","full_text":"a ra"},"note_tweet":{"note_tweet_results":{"result":{"text":"a rash"}}}}}
{"id":9,"source_platform":"tiktok.com","data":{"id":"41","desc":"a rash","createTime":1738555506,"author":{"signature":"I like to walk my dog"},"music":{"title":"a song"}}}
{"items":[{"id":"40","snippet":{"videoId":"v","topLevelComment":{"id":"41","snippet":{"videoId":"v","textDisplay":"a <b>rash</b>","textOriginal":"a rash","publishedAt":"2025-02-03T04:05:06Z"}}}}]}
{"data":{"event_type":"post.create","payload":{"id":"41","text":"a rash","created_at":"2025-02-03T04:05:06Z"},"includes":{"tweets":[{"id":"1","text":"other"}]}}}
{"stream":["public"],"event":"update","payload":"{\"uri\":\"41\",\"account\":{},\"content\":\"<p>a rash</p>\",\"created_at\":\"2025-02-03T04:05:06Z\"}"}
{"node":{"pk":"41","taken_at":1738555506,"caption":{"pk":"5","text":"a rash"}}}
{"id":41,"date_gmt":"2025-02-03T04:05:06","content":{"rendered":"<p>a rash</p>"}}
END
}

@test "a crosspost has its original's text" {
    same "$(found '[.id, .repost_of, .text]' <<<'{"id":"b","created_utc":1738555506,"title":"T","selftext":"","crosspost_parent_list":[{"id":"a","title":"T","selftext":"a rash"}]}')" '["t3_b","t3_a","T\n\na rash"]'
}

@test "lists of strings and data frames are read" {
    same "$(found .text <<<'["a rash", "an itch"]')" '"a rash" "an itch"'
    same "$(jq -n '[{text: "a", by: "fern"}, {text: "b"}] | tojson' | found .text)" '"a" "b"'
    for frame in '{"id":{"0":7,"1":8},"text":{"0":"a","1":"b"}}' '{"id":[7,8],"text":["a","b"]}' '{"columns":["id","text"],"data":[[7,"a"],[8,"b"]]}'; do
        same "$(found '[.id, .text]' <<<"$frame")" '["7","a"] ["8","b"]'
    done
    same "$(printf '%s\n' title,comments "Week one,\"['a rash', \"\"it's bad\"\"]\"" | found .text)" '"Week one" "a rash" "it'\''s bad"'
}

@test "replies in numbered columns or in a vast cell, and a text in stretches, are read" {
    same "$(printf 'text,comments/0/text,comments/0/user,Reply 2\na rash,poor you,fern,me too\n' | found .text)" '"a rash" "poor you" "me too"'
    same "$(printf 'title,comments\nWeek one,"[%s]"\n' "$(repeat 9000 "'a rash', ")'an itch'" | twtok | wc -l)" 9002
    same "$(found .text <<<'{"id":1,"text":["a ",{"type":"bold","text":"bad"}," rash"]}')" '"a bad rash"'
}

@test "prose that is not read gets one message, unless it is a known kind" {
    post='"id":1,"text":"a rash"'
    prose='"my feet are numb right now"'
    run -0 --separate-stderr twtok < <(for n in 1 2 3; do echo "{$post,\"extra\":[{\"later\":${prose/my/$n}}]}"; done)
    same "${#lines[@]} ${#stderr_lines[@]}" '3 1'
    has "$stderr" 'input:1: prose was not read at extra[].later'
    same "$(found .text <<<"{$post,\"user\":{\"about\":$prose},\"quoted_post\":{\"id\":2,\"text\":$prose}}")" '"a rash"'
    same "$(found .text <<<"{\"drug\":\"Zorpex\",\"description\":$prose,\"reviews\":[{$post}]}")" '"a rash"'
}

@test "one value of any size is read, with what its wrapper says" {
    item="{\"text\":\"a\",\"rest\":\"$(repeat 9000 x)\"},"
    { printf '{"total":4001,"drug":"Zorpex","page":{"reviews":[' && repeat 4000 "$item" && printf '{"text":"b"}],"next":null}}'; } >large
    same "$(twtok large 2>&1 | jq -c '[.text, .drugs[0].text]' | uniq -c | xargs)" '4000 [a,Zorpex] 1 [b,Zorpex]'
    run -3 --separate-stderr twtok < <(head -c 30000000 large)
    has "$stderr" 'the JSON object is cut short'
}

# usage: workbook SHEET-DATA... - book.xlsx, with its shared strings after its sheets
workbook() {
    local number=0 rows
    mkdir -p xl/worksheets xl/printerSettings
    for rows; do
        number=$((number + 1))
        echo "<worksheet><sheetData>$rows</sheetData></worksheet>" >xl/worksheets/sheet$number.xml
    done
    echo 4e6f74206120706f7374 >xl/printerSettings/1.bin
    echo '<sst><si><t>Review</t></si><si><r><t>a &quot;bad&quot;_x000D_&#10;</t></r><r><t>rash</t></r><rPh><t>x</t></rPh></si></sst>' >xl/sharedStrings.xml
    rm -f book.xlsx
    zip -q book.xlsx xl/worksheets/* xl/printerSettings/* xl/sharedStrings.xml
}

@test "a workbook's sheets are tables" {
    header='<row><c r="A1" t="inlineStr"><is><t>Date</t></is></c><c r="C1" t="s"><v>0</v></c></row>'
    workbook '<row><c><v>1</v></c><c><v>2</v></c></row>' \
        "$header"'<row><c r="A2"><v>45691</v></c><c r="C2" t="s"><v>1</v></c></row><row><c r="C4" t="str"><f>A1</f><v>an itch</v></c></row>'
    same "$(found '[.created_at, .text]' <book.xlsx)" '["2025-02-03T00:00:00Z","a \"bad\"\nrash"] [null,"an itch"]'
    workbook "$header"'<row><c r="C2" t="s"><v>1</v></c></row><row><c r="C3" t="s"><v>2</v></c></row>' '<row><c>'
    run -3 --separate-stderr twtok book.xlsx
    same "${#lines[@]}" 1
    has "$stderr" 'sheet1.xml: the workbook cannot be read: a cell refers to a string that is missing'
    has "$stderr" 'sheet2.xml: the workbook cannot be read: mismatched tag'
}

@test "Parquet is named, with a command that converts it" {
    run -1 twtok < <(printf 'PAR1\025\004\025\n')
    has "$output" 'this is Parquet; convert it, as with: duckdb'
}

#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
# The shapes of dumps, and the ways in which JSON is laid out.
load common

@test "each network's shape is recognised with no option, and no author is kept" {
    for file in "$fixtures"/dumps/*.*; do
        twtok --stats stats "$file" >out
        jq -c '[.id, .created_at, .lang, .repost, .repost_of, .text]' out | sed "s/^/${file##*/} /"
        same "$(pick '.read == .written + ([0, .dropped[]] | add)' <stats)" true
        run -1 grep -E '"fern"|private' out
    done >all
    diff "$fixtures/dumps/expected" all
}

@test "JSON gives the same posts however it is laid out" {
    head -n 30 "$written" | jq -c '. + {note: {a: ["}{\"", "\\"]}}' >lines.jsonl
    twtok --keep gold,note lines.jsonl | jq -c . >expected
    for layout in 'jq .' 'jq -s .' 'jq -sc .' 'jq --tab -s {statuses:.}' 'jq -sc [.[:9],.[9:]]' 'jq -cj .' \
        'sed s/$/,/' 'sed s/$/\r/' 'tr \n \r' 'sed s/^/data:\x20/' 'sed s/^/2025-01-06T08:00\t/' 'iconv -f UTF-8 -t UTF-16'; do
        $layout <lines.jsonl | twtok --keep gold,note >out
        same "$layout $(wc -l <out)" "$layout 30"
        jq -c . out | cmp - expected
    done
}

@test "a damaged value in an array or a pretty file costs only itself" {
    run -3 --separate-stderr twtok --rejects bad < <(printf '[\n  {\n    "text": "a"\n  },\n  {\n    "text": "cu\n  {\n    "text": "c"\n  }, 7, {"text": "d"}\n')
    same "$(pick .text <<<"$output")" '"a" "c" "d"'
    has "${stderr_lines[0]}" 'input:5: JSON that is cut short'
    has "${stderr_lines[1]}" 'the JSON array is cut short'
    has "$(cat bad)" '"text": "cu'
}

@test "an object that might be a post never vanishes quietly" {
    for object in '{"username":"fern","said":"a"}' '{"meta":{},"items":[{"said":"a"}]}' '{"info":"a","reason":"b"}' "{'text': 'a'}" \
        '{"id":1,"said":"a","action":"post","reason":"x"}' '{"said":"a","friends":3}' \
        "b'{\"text\":\"a\",\"user\":\"fern\"}'"; do
        run -3 --separate-stderr twtok < <(printf '%s\n' '{"text":"good"}' "$object")
        same "$(pick .text <<<"$output")" '"good"'
    done
}

@test "a title is joined, unless offsets count into the text" {
    same "$(posts '{"title":"Cramps","text":"Why?"}' '{"title":"Cramps","text":"Why?","gold":{}}' | pick .text)" '"Cramps\n\nWhy?" "Why?"'
    same "$(twtok --field text=body <<<'{"title":"Cramps","body":"Why?"}' | pick .text)" '"Cramps\n\nWhy?"'
}

@test "a text beside a list of posts does not hide them" {
    twtok --stats stats >out <<'END'
{"text":"zoloft","results":[{"id":1,"text":"a"}]}
{"id":2,"text":"b","data":{},"posts":[{"id":3,"text":"c"}]}
{"text":"d","results":[{"score":1}]}
END
    same "$(pick .text <out) $(pick .read <stats)" '"a" "b" "c" "d" 4'
    same "$(twtok --field text=body <<<'{"body":"zoloft","results":[{"id":1,"body":"a"}]}' | pick .text)" '"a"'
}

@test "a --field path that no post has is an error" {
    printf '%s\n' '{"text":"a"}' '{"text":"b","when":1736150400}' >in
    run -0 twtok --field created_at=when in
    for field in created_at=wen id=idd; do
        run -1 --separate-stderr twtok --field $field in
        same "$stderr" "twtok: no post has anything at the path of --field ${field%=*}"
    done
}

@test "--field maps any JSON or table, with or without a header" {
    same "$(echo '{"rows":[{"n":7,"said":{"parts":["x","a &amp; b"]},"on":1736150400123}]}' |
        twtok --field contains=rows --field id=n --field text=said.parts.1 --field created_at=on | pick '[.id, .created_at, .text]')" \
        '["7","2025-01-06T08:00:00Z","a & b"]'
    printf 'Who,What They Said\nfern,hello\n' >said.csv
    same "$(twtok --field 'text=What they said' said.csv | pick .text)" '"hello"'
    same "$(printf '1\tfern\thi\n2\toak\tho\n' | twtok --field id=1 --field text=3 | pick '[.id, .text]')" '["1","hi"] ["2","ho"]'
    run -1 twtok --field 'text=What they said' --field drug=medicine said.csv
    has "$output" 'no post has anything at the path of --field drug'
    run -2 twtok --field txet=a said.csv
}

@test "--field drug names the drug that a review's events pair with" {
    printf 'product,review\nZoloft,It gave me terrible headaches\nCodeine / Aspirin,It gave me a rash\nZorpex,It gave me a rash\n' >reviews.csv
    same "$(pipe --field drug=product reviews.csv | pairs)" "$(posts 'aspirin' | adrner | jq -r '.drugs[0].substance')|codeine=rash;sertraline=headache;zorpex=rash"
    twtok --field drug=product reviews.csv | adrner >once
    adrner once | cmp - once
}

@test "a new network is a few lines of YAML" {
    printf -- '- when: chirp\n  id: "c{chirp.n}"\n  text: chirp.says\n  escapes: html\n  skip: chirp.kind=ad*\n' >chirp.yaml
    same "$(printf '%s\n' '{"chirp":{"n":1,"says":"a<br>b"}}' '{"chirp":{"kind":"advert"}}' |
        twtok -s twtok.shapes=chirp.yaml | pick '[.id, .text]')" '["c1","a\nb"]'
    echo '  txet: a' >>chirp.yaml
    run -2 twtok -s twtok.shapes=chirp.yaml
    has "$output" 'chirp.yaml:6: no such field'
}

@test "content that is not recognised is an error, and yields no post" {
    for content in 'who,what\nfern,a b\noak,c\n' '{"a":1}\n' 'id,text\n1,\n' '<!DOCTYPE html>\n<p>503' '\x89PNG\0\0' 'a\0b\0\n\0'; do
        run -1 --separate-stderr twtok < <(printf '%b' "$content")
        same "$output" ""
    done
}

@test "prose is not taken for a table" {
    same "$(posts 'well, text, whatever' 'one, two, three' 'text' 'a, b, c' | wc -l)" 4
}

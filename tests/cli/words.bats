#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # common.bash and bats set the variables; Markdown has backticks.
# The writer's own words: without markup, quotations, senders and telephone numbers.
load common

# usage: cleaned TEXT [JSON]
cleaned() {
    jq -nc --arg body "$(printf '%b' "$1")" --argjson more "${2-null}" '{$body} + $more' | twtok | jq -r .text
}

@test "entities, tags and Markdown leave the clean text" {
    while read -r text; do
        same "$text: $(cleaned "$text")" "$text: Zorpex: I can't sleep"
    done <<'END'
Zorpex: I can&#039;t sleep
Zorpex:&nbsp;I can&amp;#x27;t sleep&amp;#x200B;
<p class="a>b"><b>Zorpex</b>: I can&apos;t <a href="http://x.example">sleep</a></p><!-- x -->
&lt;i&gt;Zorpex&lt;/i&gt;: I can't [b]sleep[/b]
**Zorpex**: I _can't_ ~~sleep~~
## ***Zorpex***: I `can't` >!sleep!<
[Zorpex](https://x.example/a_(b)): I can't sleep
b"Zorpex: I can\\x27t sleep"
END
    same "$(cleaned "b'caf\\\\xc3\\\\xa9'") $(cleaned 'caf&eacute; &yuml;&hellip; it&#146;s')" "café café ÿ… it’s"
}

@test "what only looks like markup stays" {
    for text in 'I <3 it, R&D <my dose> is <a week and >2mg' 'f**k, 2 * 3 * 4, @fern_oak_ -_- *sigh' '>50mg made me ill\nso I quit' \
        '[edit] (50mg) [a](b) #1 C# b'"'"'day' '> only this' 'a <blockquote-like claim'; do
        same "$(cleaned "$text")" "$(printf '%b' "$text")"
    done
}

@test "what a reply quotes is not its writer's" {
    for text in '&gt; Zorpex gave me a rash\n\nPoor you' '>Zorpex gave me a rash\n\nPoor you' 'Poor you\n> Zorpex\n> gave me a rash' \
        '<blockquote>a <blockquote>b</blockquote> rash</blockquote>Poor you' '[quote=fern]a rash[/quote]\nPoor you'; do
        same "$(cleaned "$text" | xargs)" 'Poor you'
    done
    same "$(printf '{"created_utc":1738555506,"subreddit_id":"t5_1","body":"%s"}\n' '&gt;a rash' 'poor you' | twtok | pick .text)" '"poor you"'
    same "$(cleaned '<blockquote>never closed')" 'never closed'
}

@test "records and annotated posts keep their text" {
    same "$(posts '{"text":"> **a** &#39;\n\nb","tokens":[[0,1]]}' '{"text":"> **a** &#39;\n\nb","gold":{}}' | jq -c .text | uniq)" '"> **a** &#39;\n\nb"'
}

@test "a post passes if any of its languages is English or says nothing" {
    for tags in '["de","en"]' '["de","und"]' '"es,en"' '[]'; do
        same "$tags $(posts "{\"text\":\"a\",\"langs\":$tags}" | adrfilter --keep-all | pick .rejected)" "$tags [\"adrfilter:drug\"]"
    done
    same "$(posts '{"uri":"at://d/p/1","record":{"text":"a","langs":["de","fr"]}}' | pick .lang)" '"de"'
}

@test "a log's senders are left out, and a diary's drugs are not" {
    posts '[23/01/2025, 08:00:00] Fern Oak: a rash' '1/23/25, 8:01 PM - +44 7700 900456: an itch' \
        '1234567890123 2025-01-23 08:02:00 +0000 <fern> a cough' '[08:00] Zorpex: a sneeze' 2>/dev/null >out
    same "$(pick '[.id[:4], .text]' <out)" '["made","a rash"] ["made","an itch"] ["1234","a cough"] ["made","[08:00] Zorpex: a sneeze"]'
}

# usage: listed TEXT
listed() {
    case_of 1 01 zorpine Rash "$1" | adrreport --listing listing.csv >/dev/null
    cat listing.csv
}

@test "no sender, own name or telephone number reaches a listing" {
    for number in '+44 7700 900456' '(202) 555-0147' 202.555.0147 '020 7946 0958' 2025550147 555-0147; do
        has "$(listed "a rash: call $number now")" 'call [phone] now'
    done
    has "$(listed '[23/01/2025, 08:00:00] Fern Oak: a rash')" '] @user: a rash'
    has "$(listed 'a rash. I am Fern Oak. My name is Ash')" 'I am @user. My name is @user'
    for text in 'on 250 500 1000 mg' 'in 2018 2019 2021' 'from 03-04-2021 to 2021-05-06 09:15' '0.25 0.5 1.0 1.7 2.4' 'at 210 198 186 lb' 'I am Dizzy today'; do
        has "$(listed "a rash $text")" "a rash $text"
    done
}

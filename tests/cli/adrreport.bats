#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

cases() {
    case_of 1367403188843446273 01 x Rash 'café'
    case_of 2 02 y Cough '=cmd|"/c calc"!A1'
    case_of 3 01 x Anaphylactic\ reaction 'two' '{"events":[{"term":"Anaphylactic reaction"},{"term":"Rash"}],"relations":[{"drug":0,"event":0},{"drug":0,"event":1}]}'
}

# usage: judge ID TERM VERDICT
judge() {
    sed -i -E "s/^('$1,[^,]*,[^,]*,$2,)[^,]*/\1$3/" listing.csv
}

verdicts() {
    tail -n +2 listing.csv | cut -d , -f 5 | paste -sd /
}

@test "the listing keeps accents and ids, has no formula, and puts serious cases first" {
    cases | adrreport >out
    same "$(cut -d , -f 1,4,7,10 out | paste -sd ' ')" $'\xef\xbb\xbf'"id,term,serious,text '3,Anaphylactic reaction,serious,two \
'3,Rash,,two '2,Cough,,\"'=cmd|\"\"/c calc\"\"!A1\" '1367403188843446273,Rash,,café"
}

@test "handles, addresses and links are masked, also inside a reaction" {
    text='@fern @fern.bsky.social @fern@a.example u/fern fern@a.de https://a.example/fern a.io/fern. Zoloft 5mg/day'
    case_of 1 01 x Rash "$text" '{"events":[{"start":1,"end":9,"term":"Rash"}]}' | adrreport --listing listing.csv --html page.html
    has "$(cat listing.csv)" '@user @user @user @user @user [link] [link]. Zoloft 5mg/day'
    run -1 grep fern listing.csv page.html
    same "$(stat -c %a listing.csv page.html | paste -sd ' ')" '600 600'
}

@test "a handle is masked whole, in any script and with Reddit's escapes" {
    for handle in 'u/some\_user\_name' U/bobsmith u/-a--b- @José_Núñez $'@Jose\xcc\x81s' josé.garcía@mail.com "s.o'brien@mail.com" @Иван @田中太郎 @हिन्दी; do
        has "$(case_of 1 01 x Rash "ask «$handle», it's 40 U/L" | adrreport)" "ask «@user», it's 40 U/L"
    done
}

@test "verdicts outlast new listings, a case's absence, and Excel's way of saving" {
    cases | adrreport --listing listing.csv
    judge 2 Cough No
    judge 1367403188843446273 Rash yes
    sed '1s/^\xef\xbb\xbf//; s/,/;/g; s/$/\r/' listing.csv | iconv -f UTF-8 -t WINDOWS-1252 >saved
    mv saved listing.csv
    cases | tail -n 1 | adrreport --listing listing.csv
    judge 3 Rash unsure
    cases | adrreport --listing listing.csv
    same "$(verdicts)" /unsure/No/yes
    judge 2 Cough yes
    judge 3 Rash ''
    cases | adrreport --listing listing.csv
    rm listing.csv
    cases | adrreport --listing listing.csv
    same "$(verdicts)" /unsure/yes/yes
}

@test "a listing whose work could be lost is left alone" {
    for damage in '3s/,post-/,/' '1s/$/,mine/; 2s/$/,a thought/' '1s/verdict/decision/' '3s/,Rash,,,/,Rash,,,yes/' \
        '3s/,Rash,/,Hives,yes/' '3s/,two,/,two (a joke),/' '5s/café/& yes/' '3s/2025[^,]*/yes/' '3a9,,x,Rash,yes' \
        '3{s/,Rash,/&yes/p; s/yes/no/}'; do
        cases | adrreport | sed "$damage" | tee listing.csv >before
        run -1 adrreport --listing listing.csv --html page.html < <(cases)
        cmp listing.csv before
        rm page.html
    done
}

@test "what a spreadsheet does to cells is not taken for typing" {
    case_of 1367403188843446273 01 x Rash 'Michał 😀 café' | tee cases | adrreport |
        sed "s/^'[0-9]*,[^,]*/1.3674E+18,1-Jan-25/; s/Michał 😀/Michal ??/; s/,Rash,/&yes/; s/\.00,/,/" >listing.csv
    adrreport --listing listing.csv cases
    same "$(verdicts)" yes
}

@test "posts that share an id keep their own verdicts" {
    { case_of 1 01 x Rash one && case_of 1 01 x Rash two; } >cases
    adrreport cases | sed '2s/,Rash,/&no/; 3s/,Rash,/&yes/' >listing.csv
    adrreport --listing listing.csv cases
    same "$(verdicts) $(adrreport --gold --listing listing.csv cases | pick .gold.ae)" 'no/yes false true'
}

@test "a verdict passes to the copy that adruniq keeps, even for an uncoded event" {
    case_of 500 02 x '' 'RT @amy: zaps' '{"repost":true,"events":[{"start":9,"end":13}]}' >cases
    adruniq cases | adrreport | sed -E '2s/,uncoded [^,]*,,/&seen/; 2s/,seen/yes&/' >listing.csv
    case_of 400 01 x '' zaps '{"events":[{"start":0,"end":4}]}' >>cases
    same "$(adruniq cases | adrreport --gold --listing listing.csv | pick '[.id, .gold.ae]')" '["400",true]'
    adruniq cases | adrreport --listing listing.csv
    same "$(tail -n 1 listing.csv | cut -d , -f 1,5,6)" "'400,yes,seen"
    cp verdicts.tsv before
    adruniq cases | adrreport --listing listing.csv
    cmp verdicts.tsv before
}

@test "an id that names its author is in neither listing, page nor store" {
    case_of https://a.example/users/fern/statuses/1 01 x Rash toot >cases
    adrreport cases | sed '2s/,Rash,/&yes/' >listing.csv
    adrreport --listing listing.csv --html page.html cases
    run -1 grep fern listing.csv page.html verdicts.tsv
    same "$(verdicts)" yes
}

@test "two outputs may not be one file" {
    run -2 adrreport --listing l.csv --html ./l.csv /dev/null
    run -2 adrreport --listing l.csv --html verdicts.tsv /dev/null
    run -2 adrreport --listing verdicts.tsv /dev/null
    [ ! -e l.csv ] && [ ! -e verdicts.tsv ]
}

@test "verdicts make gold, in which a blank is not annotated" {
    gold() {
        cases | adrreport --gold --listing listing.csv | pick '[.id[:1], (.gold | .ae, (.events // empty | map(.role)), (.relations // empty | length))]'
    }
    cases | adrreport --listing listing.csv
    judge 2 Cough no
    judge 3 Rash no
    same "$(gold)" '["2",false,["other"],0]'
    judge 3 Rash yes
    same "$(gold)" '["2",false,["other"],0] ["3",true]'
    judge 3 'Anaphylactic reaction' no
    same "$(gold)" '["2",false,["other"],0] ["3",true,["other","adr"],1]'
    judge 2 Cough unsure
    same "$(gold)" '["3",true,["other","adr"],1]'
    judge 2 Cough Confirmed
    run -1 gold
    has "$output" "'Confirmed'"
}

# Runs SCRIPT at the end of page.html in Chromium, and prints what it returns.
in_browser() {
    {
        sed '/^<\/body>/,$d' page.html
        echo "<script>document.body.textContent = 'RESULT ' + JSON.stringify((() => { $1 })())</script>"
    } >probed.html
    chromium --headless --no-sandbox --disable-gpu --user-data-dir="$PWD/profile" --dump-dom probed.html 2>/dev/null |
        sed -n 's/<\/body>.*//; s/.*<body>RESULT //p' | sed 's/&lt;/</g; s/&gt;/>/g'
}

@test "in Chromium, the page draws every part, searches 50,000 cases, and keeps a post as text" {
    command -v chromium || skip "chromium is not installed"
    attack='</script><img src=http://a.invalid onerror=document.title=1><!-- Zoloft gave me anaphylaxis'
    {
        echo "$attack" | twtok --stats twtok.json | adrner | adrrel -s adrrel.engine=all-pairs
        jq -nc 'range(49999) | {id: "\(.)", created_at: "2025-01-1\(. % 9)T00:00:00Z", text: "w\(.)w", drugs: [{substance: "d\(. % 30)"}],
            events: [{term: "t\(. % 60)"}], relations: [{drug: 0, event: 0}]}'
    } >cases
    printf '%s\n' '{"level":"pair","threshold":0.5,"precision":0.6,"recall":0.4,"f1":0.48}' '{"level":"span","size":50,"f1":0.6}' >curves
    adrreport --html page.html --counts twtok.json --curves curves cases
    same "$(in_browser 'const count = selector => document.querySelectorAll(selector).length;
        return ["#timeline g", ".stage", "#heat tbody tr", "#signal-rows .interval", "#curves circle", "#case-rows li", "img"].map(count)' )" \
        '[9,2,18,20,2,50,0]'
    same "$(in_browser 'return [...document.querySelectorAll("#case-rows li:first-child :is(p, mark)")].map(node => node.textContent)')" \
        "[\"${attack/http:*invalid/[link]}\",\"Zoloft\",\"anaphylaxis\"]"
    same "$(in_browser 'const form = byId("case-form"), shown = () => form.querySelector("output").textContent;
        form.elements.words.value = "W777W"; form.dispatchEvent(new Event("input")); const searched = shown();
        form.elements.words.value = ""; document.querySelector("#heat button").click();
        return [searched, shown(), performance.getEntriesByType("resource").length]')" '["1 of 50,000","834 of 50,000",0]'
}

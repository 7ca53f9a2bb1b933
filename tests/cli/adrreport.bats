#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # common.bash and bats set the variables, and jq has its own.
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

@test "whatever is typed in the listing is kept, and nothing stops its refresh" {
    # usage: after SCRIPT COLUMN... - those cells of the next two listings
    after() {
        rm -f verdicts.tsv
        cases | adrreport | sed "$1" >listing.csv
        cases | adrreport --listing listing.csv 2>said
        cases | adrreport --listing listing.csv
        cells listing.csv "${@:2}"
    }
    same "$(after '1s/$/,mine,unused/; 2s/$/,=a thought/' mine unused)" '=a_thought, , , ,'
    has "$(cat listing.csv)" ",'=a thought,"
    same "$(after '1s/verdict/decision/; 3s/,Rash,/&yes/' decision verdict)" ', yes, , ,'
    same "$(after '3s/,Rash,,,/&yes/' 'edited serious')" ' yes  '
    same "$(after '3s/,x,Rash,/,Zoloft,Hives,yes/' term verdict correct_substance correct_term)" \
        'Anaphylactic_reaction,,, Rash,yes,Zoloft,Hives Cough,,, Rash,,,'
    same "$(after '3{s/,Rash,/&yes/p; s/yes/no/}' verdict)" ' unsure  '
    same "$(after '3s/,Rash,,/&Привет/' note)" ' Привет  '
    same "$(after '1s/^\xef\xbb\xbf//; 3s/,Rash,,/&caf\xe9/' note)" ' café  '
    for script in '3a9,,x,Rash,yes' '3s/,Rash,/&yes/; 3s/,post-/,/'; do
        same "$(after "$script" verdict)" '   '
        has "$(cat said)" '1 rows name no post and pair'
        has "$(cat verdicts.tsv)" 'substance: x; term: Rash; verdict: yes'
    done
}

# A case with all that adrrel can say, a lead, and a lead without a guess.
rich_cases() {
    text='I am 34 years old. I took Zoloft 50 mg for my anxiety. A week later, hives! Ask @fern.'
    span() { jq -nc --arg text "$text" --arg words "$1" '($text | index($words)) as $start | {$start, "end": ($start + ($words | length))}'; }
    case_of 1 03 sertraline Urticaria "$text" "$(jq -nc --argjson drug "$(span Zoloft)" --argjson hives "$(span hives)" \
        --argjson anxiety "$(span 'my anxiety')" --argjson age "$(span '34 years old')" --argjson dose "$(span '50 mg')" '{
        first_seen: "2025-02-01T06:00:00Z", dump: "monday.csv", drugs: [$drug + {substance: "sertraline"}],
        events: [$hives + {term: "Urticaria", term_score: 0.9, pt: "19000007"}, $anxiety + {term: "Anxiety", role: "indication", treated_by: [0]}],
        facts: {patient: "self", sex: "female", stopped: true, hospital: true, $age, $dose}}')"
    seen='"first_seen":"2025-02-01T06:00:00Z"'
    case_of 2 04 fluoxetine Cough 'post 2' "{$seen}"
    case_of 3 02 sertraline Seizure 'post 3' "{$seen,"'"relations":[],"leads":[{"drug":0,"event":0,"score":0.2}]}'
    case_of 4 01 'bupropion|naltrexone' '' 'post 4' "{$seen,"'"events":[],"relations":[],"leads":[]}'
}

@test "a row has its evidence, facts and source, and leads come after serious cases" {
    rich_cases | adrreport >listing.csv
    same "$(cells listing.csv id serious lead term)" '1,serious,,Urticaria 3,serious,unsure_lead,Seizure 4,,unsure_lead,uncoded 2,,,Cough'
    same "$(head -n 2 listing.csv | cells - first_seen source evidence term_score indication pt patient sex stopped hospital death age dose)" \
        '2025-02-01T06:00:00Z,monday.csv,A_week_later,_hives!,0.90,Anxiety,19000007,self,female,yes,yes,,34_years_old,50_mg'
}

@test "terms.products narrows the listing, by any name, and a misspelt product is reported" {
    rich_cases >cases
    shown() { adrreport -s "terms.products=$1" cases | cells - id; }
    same "$(shown Zoloft)/$(shown 'Prozac 20 mg,Contrave')/$(shown bupropion)/$(shown Symbyax)" '1 3/4 2/4/'
    run -0 adrreport -s terms.products=Zorpexia cases
    has "$output" "no dictionary has 'Zorpexia'"
}

# usage: verdict ID SUBSTANCE TERM CELLS - a row of a file of verdicts
verdict() {
    echo "$(adrreport cases | cells - id key | grep -oP "\\b$1,\\Kpost-\\w+"),$2,$3,$4"
}

@test "no removes a pair, a correction moves it, and yes makes a lead a case" {
    rich_cases >cases
    counts() { adrsignal --quiet "$@" cases | jq -r '"\(.substance):\(.term)"' | sort | paste -sd ' '; }
    {
        echo key,substance,term,verdict,correct_term,correct_substance
        verdict 1 sertraline Urticaria yes,itching,Lipitor
        verdict 2 fluoxetine Cough no
        verdict 3 sertraline Seizure yes
        verdict 4 'bupropion|naltrexone' uncoded ,Syncope
    } >saved.csv
    adrreport --listing listing.csv --take saved.csv cases
    same "$(counts --verdicts verdicts.tsv)" 'atorvastatin:Pruritus sertraline:Seizure'
    same "$(counts --verdicts verdicts.tsv -s adrsignal.unreviewed=true) / $(counts)" \
        'fluoxetine:Cough sertraline:Urticaria / fluoxetine:Cough sertraline:Urticaria'
    same "$(adrreport --gold --verdicts verdicts.tsv cases | pick '.gold | [.ae, (. as $gold | .relations[] | $gold.drugs[.drug].substance, $gold.events[.event].term)]')" \
        '[true,"atorvastatin","Pruritus"] [false] [true,"sertraline","Seizure"]'
}

@test "--e2b has the confirmed pairs, in the codes of E2B(R3)" {
    rich_cases >cases
    { echo key,substance,term,verdict && verdict 1 sertraline Urticaria yes && verdict 3 sertraline Seizure yes && verdict 2 fluoxetine Cough unsure; } >verdicts.tsv
    adrreport --e2b --verdicts verdicts.tsv -s adrreport.meddra_version=28.0 cases | sed '1s/ [^,]*//g' >out
    same "$(cells out C.1.4 D.2.2a D.2.2b D.5 E.i.1.1a E.i.2.1a E.i.2.1b E.i.3.2a E.i.3.2c E.i.3.2f G.k.2.2 G.k.4.r.8 G.k.7.r.1 G.k.8)" \
        '20250201,34,a,2,hives,28.0,19000007,,true,,Zoloft,50_mg,my_anxiety,1 20250201,,,,,,,,,true,sertraline,,,'
    has "$(cells out H.1)" 'Ask_@user.'
    run -0 adrreport --e2b --verdicts verdicts.tsv cases
    has "$output" 'the MedDRA codes have no version'
}

@test "the page stays under 25 MB, and says what it leaves out" {
    jq -nc 'range(200) | {id: "\(.)", text: ("<" * 30000), drugs: [{substance: "x"}], events: [{term: "Rash"}], relations: [{drug: 0, event: 0}]}' |
        adrreport --html page.html
    (($(wc -c <page.html) < 25000000))
    grep -q '"omitted":"[0-9]* of 200 posts are left out' page.html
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

@test "in Chromium, the page draws every part, searches its cases, and keeps a post as text" {
    command -v chromium || skip "chromium is not installed"
    attack='</script><img src=http://a.invalid onerror=document.title=1><!-- Zoloft gave me anaphylaxis'
    {
        echo "$attack" | twtok --stats twtok.json | adrner -s adrner.engines=dictionary | adrrel -s adrrel.engine=all-pairs
        jq -nc 'range(11999) | {id: "\(.)", created_at: "2025-01-1\(. % 9)T00:00:00Z", text: "w\(.)w", drugs: [{substance: "d\(. % 30)"}],
            events: [{term: "t\(. % 60)"}], relations: [{drug: 0, event: 0}]}'
    } >cases
    printf '%s\n' '{"level":"pair","threshold":0.5,"precision":0.6,"recall":0.4,"f1":0.48}' '{"level":"span","size":50,"f1":0.6}' >curves
    adrreport --html page.html --counts twtok.json --curves curves cases
    same "$(in_browser 'const count = selector => document.querySelectorAll(selector).length;
        const parts = ["#timeline g", ".stage", "#heat tbody tr", "#signal-rows .interval", "#curves circle", "#case-rows li", "img"].map(count);
        const first = [...document.querySelectorAll("#case-rows li:first-child :is(p, mark)")].map(node => node.textContent);
        const form = byId("case-form"), shown = () => form.querySelector("output").textContent;
        form.elements.words.value = "W777W"; form.dispatchEvent(new Event("input")); const searched = shown();
        document.querySelector("#heat button").click();
        return [parts, first, searched, shown(), performance.getEntriesByType("resource").length]')" \
        "[[9,2,18,20,2,20,0],[\"${attack/http:*invalid/[link]}\",\"Zoloft\",\"anaphylaxis\"],\"1 of 12,000\",\"200 of 12,000\",0]"
}

@test "in Chromium, filters take whole values, a long post opens at its evidence, and keys give verdicts" {
    command -v chromium || skip "chromium is not installed"
    {
        rich_cases
        case_of 5 05 fluoxetine 'Cough decreased' "$(repeat 90 'Well. ')It eased my cough. The end." \
            '{"events":[{"start":552,"end":557,"term":"Cough decreased"}],"first_seen":"2025-02-02T06:00:00Z"}'
    } >cases
    adrreport --html page.html cases
    in_browser 'const form = byId("case-form");
        const ids = (name, value) => {
            form.reset(); form.elements[name].value = value; form.dispatchEvent(new Event("input"));
            return [...document.querySelectorAll("#case-rows li > small")].map(node => node.textContent.match(/id (\d)/)[1]).join("");
        };
        const filtered = [ids("term", "Cough"), ids("product", "naltrexone"), ids("seriousness", "lead"), ids("fact", "hospital"),
            ids("since", "2025-02-02"), ids("show", "new")];
        const long = document.querySelector(".cut"), before = long.innerText;
        long.parentNode.querySelector(".whole").click();
        const press = keys => [...keys].forEach(key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})));
        const type = text => { document.activeElement.value = text; document.activeElement.dispatchEvent(new Event("change")); press(["Enter"]); };
        press("jt"); type("Pruritus"); press("c"); type("=1, \"so\""); press("ynu");
        byId("reviewer").value = "Bo";
        return [filtered, before, long.innerText.length, ids("verdict", "no"), verdictFile()]' >result
    same "$(jq -c '.[:4]' result)" '[["2","4","34","1","5","13452"],"It eased my cough.",567,"3"]'
    jq -j '.[4]' result >saved.csv
    adrreport --listing listing.csv --take saved.csv cases
    same "$(cells listing.csv id verdict correct_term reviewer | tr ' ' '\n' | sort | paste -sd ' ')" '1,yes,Pruritus,Bo 2,,, 3,no,,Bo 4,unsure,,Bo 5,,,'
    has "$(cat listing.csv)" "\"'=1, \"\"so\"\"\""
}

@test "a case that has not been through adruniq counts as one copy" {
    case_of 1 01 x Rash 'one' | adrreport >out
    same "$(cells out copies)" 1
}

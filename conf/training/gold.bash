# The gold of each recipe in train-models, which sets the folders.
# shellcheck disable=SC2154,SC2034

declare -A sources
sources[basic]="smm4h.train, posts.train, snax.train, model-written posts"
sources[labelled]="the model-labelled train sets, ${sources[basic]}"
sources[phrase]="${sources[labelled]}, TwADR-L, TAC 2017, the starter events"
sources[forum]=${sources[labelled]}
sources[distilled]="${sources[labelled]}, posts labelled by network-encoder"
sources[distilled_marked]=${sources[distilled]}

records() {
    twtok --keep gold
}

dev_gold() {
    cat "$corpora"/{smm4h,posts}.dev.jsonl
}

basic_gold() {
    cat "$corpora"/{smm4h,posts}.train.jsonl "$conf/training/written-posts.jsonl"
    grep '"edited":true' "$corpora/snax.train.jsonl"
}

# Gold with facts is taken to mark everything, so those of its posts that have none get an empty set.
# usage: guided_gold SPLIT
guided_gold() {
    cat "$corpora"/{reviews,serious,reddit,tweets}."$1".jsonl | jq -c '.gold.facts //= {}'
}

mixed_dev_gold() {
    guided_gold dev
    cat "$corpora/smm4h.dev.jsonl"
}

# Some of the gold's phrases alone, with only their terms to learn, as --given-events may get them.
bare_phrases() {
    { guided_gold train && cat "$corpora/smm4h.train.jsonl"; } |
        jq -c '.gold.events[]? | select(.term and .role == "adr") | {text: (.text | ascii_downcase), term}' |
        sort -u | awk 'NR % 8 == 0' | twtok --keep term |
        jq -c '{text, gold: {probabilities: {events: [{span: [0, (.tokens | length), 1, 0, 0], terms: [[.term, 1]]}]}}}'
}

short_gold() {
    cat "$corpora"/{smm4h,posts}.train.jsonl
    cat "$conf"/training/written-{,forum-}posts.jsonl <(grep '"edited":true' "$corpora/snax.train.jsonl") |
        jq -c 'if .gold.ae == false and .gold.events then .gold.facts = {} else . end'
    bare_phrases
}

labelled_gold() {
    guided_gold train
    short_gold
}

# usage: marked_gold [NAME]
marked_gold() {
    jq -Rc -f "$conf/training/marked.jq" "$conf"/training/marked/*"${1-}".tsv
}

# Short marked posts, each in the middle of a Reddit post that names no drug. Few real reports stand
# among talk of other things, and without these the network learns that none do.
buried_gold() {
    twtok "$corpora/unlabelled-reddit.jsonl.gz" | adrner -s adrner.engines=dictionary |
        awk '!/"substance":/ && length > 1500 && length < 4500' | jq -c '[.text | scan("[\\s\\S]+?(?:[.!?\\n]\\s|$)")]' |
        shuf --random-source="$corpora/unlabelled-reviews.jsonl.gz" >"$work/sentences"
    marked_gold | jq -c 'select(.drug == null and (.text | length) < 250)' | jq -c --slurpfile talk "$work/sentences" '
        $talk[input_line_number] as $sentences | (input_line_number % ($sentences | length + 1)) as $cut |
        ($sentences[:$cut] | add + " ") as $before |
        .text = $before + (.text | sub("(?<last>\\w)$"; "\(.last).")) + " " + ($sentences[$cut:] | add) |
        (.gold | .. | objects | select(has("start")) | .start, .end) += ($before | length)'
}

# For the encoder's second round, which dwells on forum posts and short ones.
forum_gold() {
    guided_gold train | awk '/"drug":"/ ? NR % 3 == 0 : /"ae":true/ || length < 600 || NR % 3 == 0'
    short_gold
    marked_gold
    buried_gold | awk 'NR % 5 == 0'
}

# The lists name a UMLS concept, which SIDER and the ADR lexicon link to a Preferred Term.
listed_phrases() {
    local list
    for list in events-{sider,adrmine,spl} phrases-{twadr,tac2017}; do
        gzip -dc "$open/terms/$list.tsv.gz" | jq -Rnc '(input | split("\t")) as $header |
            inputs | [$header, split("\t")] | transpose | map({(.[0]): .[1]}) | add'
    done | jq -sc '
        (map(select((.pt_name // "") != "") | .pt_name as $term | (.cui, .pt_cui) | select(. != null and . != "") | {key: ., value: $term})
            | reverse | from_entries) as $terms |
        map(select((.phrase // "") != "") | {text: .phrase, term: (if .system == "UMLS" then $terms[.code] else .term end)}) |
        unique[] | select(.term) |
        {text, gold: {events: [{start: 0, end: (.text | length), role: "adr", term}]}}'
}

phrase_gold() {
    { labelled_gold && listed_phrases; } | grep '"term":'
}

# Labelling them all takes half an hour of CPU with VNNI. Delete the file in WORK to do it again.
# usage: distilled_posts N
distilled_posts() {
    if [ ! -f "$work/distilled-$1.jsonl" ]; then
        "$conf/training/distil" "$corpora" "$work" "$1" | records |
            adrner -c accurate -s network.gate=0 -s adrner.engines=network --distil >"$work/partial.jsonl"
        mv "$work/partial.jsonl" "$work/distilled-$1.jsonl"
    fi
    cat "$work/distilled-$1.jsonl"
}

distilled_gold() {
    distilled_posts 1
    labelled_gold
}

# The encoder takes a pregnancy on a fertility drug for an exposure, so those posts are left out.
distilled_marked_gold() {
    distilled_posts 2 | grep -viE 'clomi|letrozole|femara|serophene|fertility'
    labelled_gold
    marked_gold
    marked_gold
    buried_gold
    for _ in {1..4}; do marked_gold wanted-effects && marked_gold comparisons; done
}

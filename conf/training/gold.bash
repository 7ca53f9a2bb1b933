# The gold of each recipe in train-models, which sets the folders.
# shellcheck disable=SC2154,SC2034

declare -A sources
sources[basic]="smm4h.train, posts.train, snax.train, model-written posts"
sources[broad]="${sources[basic]}, bear.train, phee.train"
sources[distilled]="${sources[basic]}, posts labelled by the encoder"
sources[phrase]="smm4h.train, model-written posts, PsyTAR, TwADR-L, TAC 2017, the starter events"
sources[distilled_phrase]="${sources[phrase]}, phrases coded by the encoder"

records() {
    twtok --keep gold,kind,drugs
}

dev_gold() {
    cat "$corpora"/{smm4h,posts}.dev.jsonl
}

denials() {
    grep '"edited":true' "$corpora/snax.train.jsonl"
}

basic_gold() {
    cat "$corpora"/{smm4h,posts}.train.jsonl "$conf/training/written-posts.jsonl"
    denials
}

# bear's reactions are mostly hearsay, so it lends its indications and other conditions. PHEE is
# all case reports, and lends a few for its medical words.
broad_gold() {
    basic_gold
    cat "$conf/training/written-forum-posts.jsonl"
    grep -v '"role":"adr"' "$corpora/bear.train.jsonl" | grep '"role"' | awk '/"indication"/ || NR % 6 == 0'
    gzip -dc "$open/open/phee.train.jsonl.gz" | awk '/"role": "adr"/ && NR % 16 == 0'
}

# Labelling takes a quarter of an hour on two cores. Delete the file in WORK to do it again.
labelled_by_encoder() {
    if [ ! -f "$work/labelled.jsonl" ]; then
        "$conf/training/distil" choose "$corpora" | "$conf/training/distil" label >"$work/partial.jsonl"
        mv "$work/partial.jsonl" "$work/labelled.jsonl"
    fi
    "$conf/training/distil" gold <"$work/labelled.jsonl"
}

# Denials and doubts are few beside the rest, and count three times.
distilled_gold() {
    basic_gold
    denials
    denials
    cat "$conf/training/written-forum-posts.jsonl"
    labelled_by_encoder
}

# The lists name a UMLS concept, which SIDER and the ADR lexicon link to a Preferred Term.
listed_phrases() {
    local list
    for list in events-{sider,adrmine,spl} phrases-{psytar,twadr,tac2017}; do
        gzip -dc "$open/terms/$list.tsv.gz" | jq -Rnc '(input | split("\t")) as $header |
            inputs | [$header, split("\t")] | transpose | map({(.[0]): .[1]}) | add'
    done | jq -sc '
        (map(select((.pt_name // "") != "") | .pt_name as $term | (.cui, .pt_cui) | select(. != null and . != "") | {key: ., value: $term})
            | reverse | from_entries) as $terms |
        map(select((.phrase // "") != "") | {text: .phrase, term: (if .system == "UMLS" then $terms[.code] else .term end)}) |
        unique[] | select(.term) |
        {text, gold: {events: [{start: 0, end: (.text | length), role: "adr", term}]}}'
}

# The tweets' own phrases count twice.
phrase_gold() {
    { broad_gold && cat "$corpora/smm4h.train.jsonl" && listed_phrases; } | grep '"term":'
}

distilled_phrase_gold() {
    phrase_gold
    labelled_by_encoder | grep '"term":'
}

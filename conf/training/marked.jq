# Turns the lines of marked/*.tsv into gold. A line has a review's heading (or nothing), the facts of
# the case and the text, with tabs between them. In the text, \n is a line break, and the marks are
#     [quote=Term; Term<substance, substance]   a reaction, and the drugs that are blamed
#     [quote=Term>substance]                    an indication, and the drug that treats it
#     [quote=age]  [quote=dose]  [quote=onset]  a detail of the case
#
# usage: jq -Rc -f marked.jq FILE...

def items($separator): split($separator) | map(ltrimstr(" ") | rtrimstr(" "));

def facts:
    reduce (split(" ")[] | select(. != "-")) as $word ({};
        if $word | IN("self", "other") then .patient = $word
        elif $word | IN("female", "male") then .sex = $word
        else .[$word] = true end);

def add_event($span; $term; $mark):
    ($mark.substances | items(",") | map({substance: .})) as $named |
    .drugs += $named - .drugs |
    [.drugs | index([$named[]] | .[] | [.])] as $links |
    if $mark.arrow == ">" then .events += [$span + {role: "indication", $term, treated_by: $links}]
    else .relations += [{drug: $links[], event: (.events | length)}] | .events += [$span + {role: "adr", $term}] end;

def add_mark($mark):
    {start: (.text | length), end: (.text + $mark.quote | length)} as $span |
    .text += $mark.quote |
    if $mark.arrow then reduce ($mark.names | items(";"))[] as $term (.; .gold |= add_event($span; $term; $mark))
    else .gold.facts[$mark.names] = $span end;

split("\t") as [$heading, $facts, $text] |
($text | gsub("\\\\n"; "\n") | split("[")) as $pieces |
reduce ($pieces[1:][] | split("]")) as [$mark, $rest] (
    {text: $pieces[0], gold: {drugs: [], events: [], relations: [], facts: ($facts | facts)}};
    add_mark($mark | capture("^(?<quote>[^=]+)=(?<names>[^<>]+)((?<arrow>[<>])(?<substances>.+))?$")) | .text += $rest) |
.gold.ae = (.gold.relations != []) |
if $heading == "" then . else .drug = $heading end

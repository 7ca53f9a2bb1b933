# The error analysis of Cocos et al. 2017, over tagged records that still have their gold.
#   unseen      tokens whose word is not in $train
#   missed      the share of those that lie in a gold reaction and were not tagged
#   of_adr      the same, as a share of those in a gold reaction
#   spurious    tagged reactions that touch no gold one
#   indication  the share of those that touch a gold indication
#   adr_word    the share that do not, and whose every word stands in some reaction of $train

def touches($spans): . as $a | any($spans[]; .start < $a.end and $a.start < .end);
def having($role): map(select(.role == $role));
def words: .text as $text | .tokens[] | {start: .[0], end: .[1], word: $text[.[0]:.[1]] | ascii_downcase};
def set: map({key: .word, value: true}) | from_entries;
def share(test): (map(select(test)) | length) / ([length, 1] | max) * 1000 | round / 1000;

([$train[] | words] | set) as $seen
| ([$train[] | (.gold.events | having("adr")) as $gold | words | select(touches($gold))] | set) as $in_reactions
| [.[] | (.gold.events | having("adr")) as $gold | (.events | having("adr")) as $found
    | words | select($seen[.word] | not) | {gold: touches($gold), found: touches($found)}] as $unseen
| [.[] | . as $post | .events | having("adr")[] | select(touches($post.gold.events | having("adr")) | not)
    | . as $span
    | {indication: touches($post.gold.events | having("indication")),
       known: all($post | words | select(touches([$span])); $in_reactions[.word])}] as $spurious
| {run: $run, unseen: ($unseen | length), missed: ($unseen | share(.gold and (.found | not))),
   of_adr: ($unseen | map(select(.gold)) | share(.found | not)), spurious: ($spurious | length),
   indication: ($spurious | share(.indication)), adr_word: ($spurious | share(.known and (.indication | not)))}

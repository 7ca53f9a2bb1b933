# Every setting of adrpipe, with its type, its default and its help. The programs read this file,
# and adrpipe-settings(5) is made from it. To change a value, write a profile: adrpipe-config(5).
#
#   type     flag, integer, number, number or auto, word, encoding, words or paths
#   range    the least and the greatest number
#   choices  the words that are allowed; without it, any word is
#   help     comes last; `backquotes` make bold type
#
# Keep the settings of a section together.

keep_all:
  type: flag
  default: false
  help: >-
    Mark rejected posts instead of dropping them.

kernel:
  type: word
  choices: [auto, vnni, avx2, float]
  default: auto
  help: >-
    The vector instructions that the networks use. `auto` means the fastest that the processor has.

terms.starter:
  type: flag
  default: true
  help: >-
    Whether to read the starter dictionaries and their keep and stop lists.

terms.drugs:
  type: paths
  default: []
  help: >-
    Your drug dictionaries. They add to the starter one, and where a name stands twice the later
    wins. Where a later one makes a substance's name a synonym, the earlier names for that substance
    follow it.

terms.events:
  type: paths
  default: []
  help: >-
    Your event dictionaries. They add to the starter one, and where a name stands twice the later
    wins. Where a later one makes a coded term's name a synonym, the earlier names for that term
    follow it.

terms.encoding:
  type: encoding
  default: ""
  help: >-
    The encoding of your dictionaries and lists that have no byte-order mark. Empty means UTF-8.

terms.keep:
  type: words
  default: []
  help: >-
    Drug names that are never pruned.

terms.stop:
  type: words
  default: []
  help: >-
    Words that are never a drug or an event.

terms.prune_ratio:
  type: number
  range: [0, 1000]
  default: 8
  help: >-
    How many times commoner in medical than in everyday text a drug name must be. 0 prunes nothing.

terms.misspellings:
  type: flag
  default: true
  help: >-
    Whether to find misspelt drugs.

terms.cues:
  type: paths
  default: [terms/cues.tsv]
  help: >-
    Dictionaries of cues.

terms.indications:
  type: paths
  default: [terms/indications.tsv]
  help: >-
    Tables of what substances are taken for, with the columns `substance` and `term`. Semicolons
    divide several names in a cell.

terms.products:
  type: words
  default: []
  help: >-
    Your own drugs, by any name. The listing and the page then show only their cases, and their
    signals come first. The signals still compare with all drugs.

terms.classes:
  type: paths
  default: [terms/drug-classes.tsv]
  help: >-
    Files whose first column lists the substances that are classes, such as `steroid`. The network
    sees those as they are written, and every other drug's name is hidden from it.

terms.serious:
  type: paths
  default: [terms/serious.txt]
  help: >-
    Files that list serious terms, one a line.

terms.pregnancy:
  type: paths
  default: [terms/pregnancy.txt]
  help: >-
    Files that list the terms that tell of a pregnancy, one a line.

terms.special:
  type: paths
  default: [terms/special-situations.txt]
  help: >-
    Files that list special situations: lack of effect, overdose, misuse, medication errors,
    exposure in pregnancy.

terms.report_special:
  type: flag
  default: true
  help: >-
    Whether special situations count as reactions. Turn it off for corpora that do not count them.

terms.matching.fillers:
  type: words
  default: [so, soo, very, really, too, super, all, just, still, even, always, constantly, literally,
    fucking, fuckin, freaking, damn, a, an, the, this, such, much]
  help: >-
    Words that may stand inside the name of an event or a cue, so that "head hurts" finds "head
    really hurts".

terms.matching.max_fillers:
  type: integer
  range: [0, 15]
  default: 3
  help: >-
    The most fillers inside one name.

terms.matching.possessives:
  type: words
  default: [my, his, her, your, their, our, ur]
  help: >-
    In the name of an event or a cue, the first of these stands for any of them, so that "my head
    hurts" finds "her head hurts".

terms.matching.object_pronouns:
  type: words
  default: [me, him, her, you, them, us, u]
  help: >-
    The first of these stands for any of them too, except at the start of a name.

terms.matching.taking:
  type: words
  default: [take, takes, took, taking, taken, prescribed]
  help: >-
    A pruned drug name counts as a drug after one of these words, as in "took plan b".

terms.matching.determiners:
  type: words
  default: [a, an, my]
  help: >-
    One of these, or a number, may stand between that word and the name.

terms.matching.dose_units:
  type: words
  default: [mg, mcg, iu]
  help: >-
    The units of a dose. A pruned name also counts before a dose, as in "sonata 10 mg", and the name
    of an unknown product ends at its dose.

terms.matching.causing:
  type: words
  default: [made, makes, making, gave, gives, giving]
  help: >-
    A pruned name of several words also counts before one of these and its object, as in "plan b
    made me".

terms.matching.causing_objects:
  type: words
  default: [me]
  help: >-
    The objects that such a word may have.

terms.matching.too_common:
  type: integer
  range: [0, 1000000]
  default: 300
  help: >-
    A pruned name never counts if the everyday text of the frequencies model has it this often, as
    with "today".

terms.matching.least_everyday:
  type: integer
  range: [0, 1000000]
  default: 3
  help: >-
    A name is pruned only if everyday text has it at least this often.

terms.matching.longest_acronym:
  type: integer
  range: [0, 30]
  default: 4
  help: >-
    The most letters of an acronym. If your event dictionary has one in capitals that is also an
    ordinary word, as "ADD" is, it is found only in capitals.

terms.matching.acronym_ratio:
  type: number
  range: [0, 1000]
  default: 2
  help: >-
    An acronym is an ordinary word if it is in the spelling list, or is less than this many times
    commoner in medical than in everyday text.

terms.matching.joiners:
  type: words
  default: ["/", "-", "+", ",", ";", "&", and, with]
  help: >-
    In the name of a product, only these add another substance, so that "amlodipine-benazepril"
    is two and "esomeprazole magnesium" is one.

terms.matching.hashtag_longest:
  type: integer
  range: [1, 1000]
  default: 40
  help: >-
    The most letters of a hashtag that is searched for a drug.

terms.matching.hashtag_shortest_drug:
  type: integer
  range: [1, 1000]
  default: 5
  help: >-
    The fewest letters of a drug that is found inside a hashtag.

terms.matching.hashtag_shortest_event:
  type: integer
  range: [1, 1000]
  default: 4
  help: >-
    The fewest letters of an event that is found at the end of such a hashtag.

terms.matching.hashtag_shortest_rest:
  type: integer
  range: [1, 1000]
  default: 3
  help: >-
    The fewest letters of the rest of the hashtag, beside the drug.

terms.matching.hashtag_rest_count:
  type: integer
  range: [0, 1000000]
  default: 100
  help: >-
    The rest must be a word that was seen this often, so that "#ambientmusic" holds no drug.

terms.matching.hashtag_rests:
  type: words
  default: [sideeffect]
  help: >-
    A rest that starts with one of these need not have been seen.

terms.matching.shortest_misspelling:
  type: integer
  range: [1, 30]
  default: 5
  help: >-
    The fewest letters of a word whose spelling is corrected, and of the name that it is corrected
    to.

terms.matching.one_edit_length:
  type: integer
  range: [1, 30]
  default: 7
  help: >-
    A name of this many letters may be misspelt by one edit. Any name is allowed one edit more if it
    still sounds the same.

terms.matching.two_edits_length:
  type: integer
  range: [1, 30]
  default: 10
  help: >-
    A name of this many letters may be misspelt by two edits.

terms.matching.rare_name_count:
  type: integer
  range: [0, 1000000]
  default: 30
  help: >-
    A name that medical text has less often than this gets no extra edit for its sound, since many a
    surname is near a rare brand.

terms.matching.rare_two_edits_length:
  type: integer
  range: [1, 30]
  default: 11
  help: >-
    The letters that such a name needs for two edits.

terms.matching.established_count:
  type: integer
  range: [0, 1000000]
  default: 10
  help: >-
    A word that medical text has this often may be a word of its own, and not a misspelling.

terms.matching.right_spelling_ratio:
  type: integer
  range: [0, 1000]
  default: 3
  help: >-
    Such a word is corrected only if the name is at least this many times as common.

training.seed:
  type: integer
  range: [0, 1000000000]
  default: 1
  help: >-
    The seed of whatever is random.

training.holdout:
  type: number
  range: [0, 0.9]
  default: 0.1
  help: >-
    The share of the input that serves as dev when there is no `--dev`.

training.data:
  type: word
  default: ""
  help: >-
    A description of the data, which the model file records.

network.trunk:
  type: word
  choices: [blstm, encoder]
  default: blstm
  help: >-
    What the network's heads stand on: the project's own BLSTM, or a pretrained encoder. The encoder
    is trained by the settings under `encoder`.

network.gate:
  type: number
  range: [0, 1]
  default: 0.02
  help: >-
    Before the encoder, the BLSTM reads each post, and passes on the posts and sentences that it
    gives at least this probability. With 0 the encoder reads everything.

network.from_scratch:
  type: flag
  default: false
  help: >-
    Whether training starts a new network. Otherwise it goes on from the one in `--models`, or from
    the shipped one.

network.units:
  type: integer
  range: [1, 2048]
  default: 160
  help: >-
    The LSTM units in each direction, for a new network.

network.layers:
  type: integer
  range: [1, 8]
  default: 2
  help: >-
    The BLSTM layers of a new network.

network.negatives:
  type: number
  range: [0, 1]
  default: 1
  help: >-
    The share of posts without a reaction that each epoch draws. Gold with `facts` is always drawn.

network.epochs:
  type: integer
  range: [0, 10000]
  default: 4
  help: >-
    How many epochs training runs for. With 0 it only fits the scores of pairs to dev.

network.batch:
  type: integer
  range: [1, 4096]
  default: 32
  help: >-
    How many posts make one training step.

network.rate:
  type: number
  range: [0, 1]
  default: 0.0005
  help: >-
    AdamW's peak learning rate.

network.dropout:
  type: number
  range: [0, 0.95]
  default: 0.2
  help: >-
    The share of hidden values that training drops.

encoder.folder:
  type: paths
  default: []
  help: >-
    Where the base models are, if not in the cache folder of `adrfetch`(1).

encoder.base:
  type: word
  default: auto
  help: >-
    The base model of the encoder: a name within `encoder.folder`, or a path that starts with / or a
    dot. `auto` is the one that the model was trained over, and for a new model FacebookAI/roberta-
    base.

encoder.negatives:
  type: number
  range: [0, 1]
  default: 0.7
  help: >-
    The share of posts without a reaction that each epoch draws. Gold with `facts` is always drawn.

encoder.rank:
  type: integer
  range: [1, 256]
  default: 16
  help: >-
    The rank of the adapter's matrices.

encoder.frozen_layers:
  type: integer
  range: [0, 1000]
  default: 2
  help: >-
    How many layers at the bottom get no adapter.

encoder.epochs:
  type: integer
  range: [0, 10000]
  default: 3
  help: >-
    How many epochs training runs for.

encoder.batch:
  type: integer
  range: [1, 4096]
  default: 16
  help: >-
    How many posts make one training step.

encoder.rate:
  type: number
  range: [0, 1]
  default: 0.0007
  help: >-
    AdamW's peak learning rate.

encoder.dropout:
  type: number
  range: [0, 0.95]
  default: 0.1
  help: >-
    The share of hidden values that training drops.

encoder.coder.base:
  type: word
  default: sentence-transformers/all-MiniLM-L6-v2
  help: >-
    The base model of the coder's encoder: a name within `encoder.folder`, or a path that starts
    with / or a dot.

encoder.coder.rank:
  type: integer
  range: [1, 256]
  default: 16
  help: >-
    The rank of the adapter's matrices.

encoder.coder.frozen_layers:
  type: integer
  range: [0, 1000]
  default: 0
  help: >-
    How many layers at the bottom get no adapter.

encoder.coder.epochs:
  type: integer
  range: [1, 10000]
  default: 4
  help: >-
    How many epochs training runs for.

encoder.coder.batch:
  type: integer
  range: [1, 4096]
  default: 256
  help: >-
    How many phrases make one training step.

encoder.coder.rate:
  type: number
  range: [0, 1]
  default: 0.002
  help: >-
    AdamW's peak learning rate.

encoder.coder.dropout:
  type: number
  range: [0, 0.95]
  default: 0.05
  help: >-
    The share of hidden values that training drops.

twtok.format:
  type: word
  choices: [auto, json, table, text]
  default: auto
  help: >-
    The same as the option `--format` of `twtok`(1).

twtok.encoding:
  type: encoding
  default: ""
  help: >-
    The encoding of dumps that have no byte-order mark. Empty means UTF-8.

twtok.fields:
  type: words
  default: []
  help: >-
    The same as the option `--field` of `twtok`(1).

twtok.shapes:
  type: paths
  default: []
  help: >-
    Files of your own shapes, which are tried before the shipped ones.

twtok.forums:
  type: paths
  default: []
  help: >-
    Your tables of forums, with the columns `forum` and `drug`. A post in such a forum is taken to be
    about that drug. They add to the starter table, and a row with no drug takes a forum out of it.

twtok.starter_forums:
  type: flag
  default: true
  help: >-
    Whether the starter table is used, which lists forums that are named after one product.

twtok.timezone:
  type: word
  default: ""
  help: >-
    The same as the option `--timezone` of `twtok`(1).

twtok.date_order:
  type: word
  choices: [unknown, dmy, mdy]
  default: unknown
  help: >-
    The same as the option `--date-order` of `twtok`(1).

twtok.keep:
  type: words
  default: []
  help: >-
    The same as the option `--keep` of `twtok`(1).

adrfilter.languages:
  type: words
  default: [en]
  help: >-
    The languages that pass; an empty list passes all.

adrfilter.require_drug:
  type: flag
  default: true
  help: >-
    Whether the drug gate is on.

adrfilter.bypass:
  type: flag
  default: true
  help: >-
    Whether a drug with a serious term or a special situation passes whatever its score.

adrfilter.engine:
  type: word
  choices: [indicator, linear, encoder]
  default: linear
  help: >-
    The engine that scores posts; see `adrfilter`(1).

adrfilter.threshold:
  type: number or auto
  range: [0, 1]
  default: auto
  help: >-
    The score to exceed; 0 passes all. `auto` is the value chosen in training, or 0.7 for
    `indicator`.

adrfilter.window:
  type: integer
  range: [2, 1000000]
  default: 60
  help: >-
    The most tokens that are scored at once.

adrfilter.recall:
  type: number
  range: [0, 1]
  default: 0.98
  help: >-
    The least share of dev's reports that training's threshold keeps. That threshold is at most 0.5,
    and 0 if dev has no report.

adrfilter.foreign.words:
  type: paths
  default: [terms/foreign-words.tsv]
  help: >-
    Tables with a row for each of up to 32 other languages, whose column `words` lists its common
    words, and `shared` those that English has too. With no table, every post without a language tag passes.

adrfilter.foreign.least_signs:
  type: integer
  range: [1, 1000]
  default: 2
  help: >-
    How many signs of another language an untagged post needs to be dropped. Each different word
    that has an accent, or is on that language's list, is a sign.

adrfilter.foreign.letters_in_sign:
  type: integer
  range: [1, 1000]
  default: 3
  help: >-
    How many letters of another alphabet, in one word, count as a sign.

adrfilter.foreign.english_share:
  type: number
  range: [0, 1]
  default: 0.4
  help: >-
    A post passes in spite of those signs if at least this share of its words are English.

adrfilter.foreign.english_count:
  type: integer
  range: [1, 65535]
  default: 5
  help: >-
    A word is English if it is in the spelling list of the frequencies model, or that model's
    medical text has it this often, as it has common slang.

adrfilter.linear.cost:
  type: number
  range: [0.0001, 100000]
  default: 1
  help: >-
    LIBLINEAR's C: a higher value fits the training posts more closely.

adrner.engines:
  type: words
  choices: [dictionary, lexicon, classifiers, pos, crf, blstm, encoder, network]
  default: [dictionary, network]
  help: >-
    The engines that find events; see `adrner`(1).

adrner.given_events:
  type: flag
  default: false
  help: >-
    The same as the option `--given-events` of `adrner`(1).

adrner.distil:
  type: flag
  default: false
  help: >-
    The same as the option `--distil` of `adrner`(1).

adrner.partial_gold:
  type: flag
  default: true
  help: >-
    Whether a dictionary event that the gold does not mark may still be an indication. If it is a
    special situation, or repeats a marked term, it then gives no loss at all. Turn it off for gold
    that marks everything.

adrner.classifiers.min_examples:
  type: integer
  range: [1, 1000000000]
  default: 20
  help: >-
    How many training posts a term needs to get a classifier.

adrner.classifiers.min_f1:
  type: number
  range: [0, 1]
  default: 0.4
  help: >-
    The F1 that a term's classifier must exceed on dev.

adrner.classifiers.cost:
  type: number
  range: [0.0001, 100000]
  default: 100
  help: >-
    LIBLINEAR's C: a higher value fits the training posts more closely.

adrner.crf.threshold:
  type: number or auto
  range: [0, 1]
  default: auto
  help: >-
    The probability that a token must exceed. `auto` is the value chosen in training.

adrner.crf.clusters:
  type: integer
  range: [1, 65535]
  default: 100
  help: >-
    How many word clusters `crf` and `pos` are trained with.

adrner.crf.penalty:
  type: number
  range: [0, 1000]
  default: 0.3
  help: >-
    The factor of the sum of squared weights, in training `crf` and `pos`.

adrner.crf.iterations:
  type: integer
  range: [1, 1000000]
  default: 200
  help: >-
    The most steps of L-BFGS, in training `crf` and `pos`.

adrner.blstm.model:
  type: word
  default: blstm
  help: >-
    The model's name.

adrner.blstm.threshold:
  type: number or auto
  range: [0, 1]
  default: 0.2
  help: >-
    The probability that a token must exceed. `auto` is the value chosen in training. The default is
    low, since adrrel makes the final choice.

adrner.blstm.cache:
  type: integer
  range: [0, 1000000]
  default: 8192
  help: >-
    How many words' input projections are kept, at 32 bytes for each unit. It changes only speed and
    memory.

adrner.blstm.variant:
  type: word
  choices: [M1, M2, M3]
  default: M3
  help: >-
    `M1` learns word vectors from random ones, which are `adrner.blstm.width` wide. `M2` learns them
    from the pretrained ones, and `M3` leaves those fixed.

adrner.blstm.width:
  type: integer
  range: [1, 8192]
  default: 400
  help: >-
    The width of the word vectors that the variant `M1` learns.

adrner.blstm.units:
  type: integer
  range: [1, 2048]
  default: 128
  help: >-
    The LSTM units in each direction.

adrner.blstm.hints:
  type: flag
  default: true
  help: >-
    Whether the network is told which tokens are cues, dictionary events and drugs. It then does not
    see drugs' names.

adrner.blstm.subwords:
  type: flag
  default: true
  help: >-
    Whether an unknown word gets a vector from its letter n-grams, in `M2` and `M3`, or is all
    zeros.

adrner.blstm.post_head:
  type: flag
  default: true
  help: >-
    Whether the network also learns which posts are reports. An event's score is then the geometric
    mean of its own probability and its passage's.

adrner.blstm.epochs:
  type: integer
  range: [1, 1000000]
  default: 24
  help: >-
    The most epochs of training.

adrner.blstm.patience:
  type: integer
  range: [1, 1000000]
  default: 8
  help: >-
    Training stops after this many epochs without a gain on dev.

adrner.blstm.batch:
  type: integer
  range: [1, 4096]
  default: 16
  help: >-
    The posts in a mini-batch.

adrner.blstm.rate:
  type: number
  range: [0, 1]
  default: 0.003
  help: >-
    RMSprop's learning rate.

adrner.blstm.epsilon:
  type: number
  range: [0, 1]
  default: 1e-10
  help: >-
    The constant inside RMSprop's square root.

adrner.blstm.input_dropout:
  type: number
  range: [0, 0.95]
  default: 0.4
  help: >-
    The share of the word vectors that training drops.

adrner.blstm.output_dropout:
  type: number
  range: [0, 0.95]
  default: 0.5
  help: >-
    The share of the LSTM's output that training drops.

adrner.blstm.averaging:
  type: number
  range: [0, 0.99]
  default: 0.8
  help: >-
    The model is a running mean of each epoch's weights, which keeps this share of itself; 0 is
    none.

adrner.blstm.negatives:
  type: number
  range: [0, 1]
  default: 0.5
  help: >-
    The share of posts with nothing marked that each epoch draws.

adrner.encoder.threshold:
  type: number
  range: [0, 1]
  default: 0.25
  help: >-
    The probability that a token must exceed.

adrner.coder.enabled:
  type: flag
  default: true
  help: >-
    Whether tagged spans are given a term.

adrner.coder.engine:
  type: word
  choices: [vectors, encoder]
  default: vectors
  help: >-
    What gives a phrase its meaning: word vectors, or a pretrained encoder.

adrner.coder.threshold:
  type: number
  range: [0, 1]
  default: 0.4
  help: >-
    The nearness that a span must exceed to be given a term.

adrner.coder.vector_share:
  type: number
  range: [0, 1]
  default: 0.6
  help: >-
    The share of meaning, as against spelling, in that nearness.

adrrel.engine:
  type: word
  choices: [all-pairs, logistic, encoder, network]
  default: network
  help: >-
    The engine that scores pairs; see `adrrel`(1).

adrrel.threshold:
  type: number or auto
  range: [0, 1]
  default: auto
  help: >-
    The score to exceed; `auto` is the value chosen in training or calibration.

adrrel.leads:
  type: flag
  default: false
  help: >-
    Whether a post that may tell of something serious, or of a pregnancy, passes even though no pair
    reaches the threshold. Its best guesses are then in `leads`. `adrbatch`(1) turns this on.

adrrel.lead_threshold:
  type: number
  range: [0, 1]
  default: 0.1
  help: >-
    The probability that a post tells of something serious or of a pregnancy, above which it is a
    lead.

adrrel.calibrated:
  type: flag
  default: true
  help: >-
    Whether scores are calibrated.

adrrel.calibrate_only:
  type: flag
  default: false
  help: >-
    The same as the option `--calibrate` of `adrrel`(1).

adrrel.prevalence:
  type: number or auto
  range: [0.000001, 0.99]
  default: auto
  help: >-
    The same as the option `--prevalence` of `adrrel`(1). `auto` means none.

adrrel.recall:
  type: number or auto
  range: [0, 1]
  default: auto
  help: >-
    The same as the option `--recall` of `adrrel`(1). `auto` means none.

adrrel.precision:
  type: number or auto
  range: [0, 1]
  default: auto
  help: >-
    The same as the option `--precision` of `adrrel`(1). `auto` means none.

adrrel.logistic.model:
  type: word
  default: logistic
  help: >-
    The model's name. Each profile has its own, since the model learns the habits of adrner's
    engines.

adrrel.logistic.nearest_drugs:
  type: integer
  range: [1, 16]
  default: 3
  help: >-
    How many substances are tried with each event.

adrrel.logistic.features:
  type: words
  choices: [document, syntax, clusters, cues, words]
  default: [document, syntax, clusters, cues, words]
  help: >-
    The groups of features that the model is trained on.

adrrel.logistic.cost:
  type: number
  range: [0.0001, 100000]
  default: 0.01
  help: >-
    LIBLINEAR's C: a higher value fits the training posts more closely.

adreval.match:
  type: word
  choices: [one-to-one, cocos, smm4h]
  default: one-to-one
  help: >-
    The same as the option `--match` of `adreval`(1).

adreval.drugs:
  type: words
  default: []
  help: >-
    The same as the option `--drugs` of `adreval`(1).

adreval.remap:
  type: paths
  default: []
  help: >-
    The same as the option `--remap` of `adreval`(1).

adreval.prevalence:
  type: number or auto
  range: [0, 1]
  default: auto
  help: >-
    The same as the option `--prevalence` of `adreval`(1). `auto` means the gold's own.

adruniq.suppress:
  type: paths
  default: []
  help: >-
    The same as the option `--suppress` of `adruniq`(1).

adrsignal.by:
  type: word
  choices: [overall, day, week, month]
  default: overall
  help: >-
    The same as the option `--by` of `adrsignal`(1).

adrsignal.level:
  type: word
  choices: [term, hlt, soc]
  default: term
  help: >-
    The same as the option `--level` of `adrsignal`(1).

adrsignal.groups:
  type: paths
  default: []
  help: >-
    The same as the option `--groups` of `adrsignal`(1).

adrsignal.scope:
  type: word
  choices: [broad, narrow]
  default: broad
  help: >-
    With `narrow`, the terms whose scope in a table of groups is broad are left out.

adrsignal.unreviewed:
  type: flag
  default: false
  help: >-
    Count the pairs as the pipe found them, whatever the verdicts say.

adrsignal.reference:
  type: paths
  default: []
  help: >-
    The same as the option `--reference` of `adrsignal`(1).

adrsignal.recent:
  type: word
  choices: [day, week, month]
  default: week
  help: >-
    In the overall table, a pair is new if it first appears in the latest such period.

adrsignal.known:
  type: paths
  default: []
  help: >-
    The same as the option `--known` of `adrsignal`(1).

adrreport.title:
  type: word
  default: Candidate adverse drug reactions
  help: >-
    The page's heading.

adrreport.max_rows:
  type: integer
  range: [1, 1048574]
  default: 1048574
  help: >-
    The most rows of cases in a listing that adrreport writes. The default fills a sheet of Excel.

adrreport.meddra_version:
  type: word
  default: ""
  help: >-
    The version of the MedDRA in `terms.events`, such as 28.0, for `adrreport --e2b`.

adrreport.age_units:
  type: words
  default: [year=a, years=a, yr=a, yrs=a, y=a, yo=a, f=a, m=a, month=mo, months=mo, mo=mo, mos=mo,
    week=wk, weeks=wk, wk=wk, wks=wk, day=d, days=d]
  help: >-
    The words that may follow the number of an age, each with its unit in E2B(R3). A number alone
    is in years.

adrbatch.max_rows:
  type: integer
  range: [1, 1048574]
  default: 30000
  help: >-
    The most rows of cases in adrbatch's listing, which is written again after each change.

adrbatch.aggregate_only:
  type: flag
  default: false
  help: >-
    Store no text or id, only what signals need and keyed hashes.

adrbatch.settle_seconds:
  type: integer
  range: [0, 1000000]
  default: 2
  help: >-
    How long a dump must have stood unchanged. A run waits for up to 10 of them.

adrbatch.stale_days:
  type: integer
  range: [0, 100000]
  default: 3
  help: >-
    Report when the newest dump is this old; 0 never does.

adrconv.encoding:
  type: encoding
  default: ""
  help: >-
    The encoding of input files that have no byte-order mark. Empty means UTF-8.

adrconv.drug:
  type: words
  default: [Drug, Medication, Medicine, Treatment]
  help: >-
    The types of annotation, in any case, that are drugs.

adrconv.adr:
  type: words
  default: [ADR, ADE, AE, Reaction, Adverse, Effect]
  help: >-
    The types of annotation that are reactions.

adrconv.indication:
  type: words
  default: [Indication, Reason]
  help: >-
    The types of annotation that are indications.

adrconv.other:
  type: words
  default: [Other, Event, Symptom, Disease, Finding, Beneficial]
  help: >-
    The types of annotation that are events with neither role.

adrconv.ignore:
  type: words
  default: []
  help: >-
    The types of annotation or of relation, and the classes, that are left out.

adrconv.negations:
  type: words
  default: [Negated, Negation, Speculated, Speculation, Hypothetical]
  help: >-
    The attributes and choices which say that an annotated event did not happen.

adrconv.report:
  type: words
  default: ["1", "true", "yes", ADR, ADE, AE, Reaction, Adverse]
  help: >-
    The classes of a whole post, in any case, which say that it reports a reaction.

adrconv.no_report:
  type: words
  default: ["0", "false", "no", none, noADR, noADE, noAE, no_ADR, no_ADE, no_AE, non-ADR, non-ADE]
  help: >-
    The classes which say that it does not.

adrdict.encoding:
  type: encoding
  default: ""
  help: >-
    The same as the option `--encoding` of `adrdict`(1).

adrdict.analytes:
  type: paths
  default: [terms/analytes.txt]
  help: >-
    Files that list, one a line, the names that are left out of a drug terminology because the body
    makes them or a laboratory measures them.

adrdict.non_reactions:
  type: paths
  default: [terms/non-reactions.txt]
  help: >-
    Files of patterns, one a line, for the terms that are left out because they
    are never a reaction. `*` stands for any text, and `!` starts an exception to the patterns before it.

adrdict.results:
  type: words
  default: [normal, abnormal, positive, negative, increased]
  help: >-
    A term is left out as the name of a test if the release also has it with one of these words
    after it, as it has "Blood pressure" and "Blood pressure increased".

adrdict.prune_ratio:
  type: number
  range: [0, 1000]
  default: 2
  help: >-
    As `terms.prune_ratio`, for the event names of a release.

adrvec.max_words:
  type: integer
  range: [1, 100000000]
  default: 60000
  help: >-
    The most words whose vectors are imported.

adrvec.clusters:
  type: integer
  range: [1, 65535]
  default: 500
  help: >-
    How many clusters the words are put in.

adrvec.iterations:
  type: integer
  range: [1, 10000]
  default: 40
  help: >-
    The most iterations of k-means.

# The default profile: the best that needs no download. Every other profile extends it, so it
# gives every setting a value. adrpipe-config(5) explains them.

keep_all: false
kernel: auto

terms:
  starter: true
  drugs: []
  events: []
  keep: []
  stop: []
  prune_ratio: 8
  misspellings: true
  cues: [terms/cues.tsv]
  serious: [terms/serious.txt]
  special: [terms/special-situations.txt]
  report_special: true

training:
  seed: 1
  holdout: 0.1
  data: ""

twtok:
  format: auto
  keep: []

adrfilter:
  languages: [en]
  require_drug: true
  bypass: true
  engine: linear
  threshold: auto
  window: 60
  recall: 0.9
  linear:
    cost: 1

adrner:
  engines: [dictionary]
  given_events: false
  partial_gold: true
  classifiers:
    min_examples: 20
    min_f1: 0.4
    cost: 100
  crf:
    threshold: auto
    clusters: 100
    penalty: 0.3
    iterations: 200
  blstm:
    model: blstm
    threshold: auto
    cache: 4096
    variant: M3
    width: 400
    units: 128
    hints: true
    epochs: 24
    patience: 8
    batch: 16
    rate: 0.003
    epsilon: 1e-10
    input_dropout: 0.4
    output_dropout: 0.5
    averaging: 0.8
    negatives: 0.5
  coder:
    enabled: true
    threshold: 0.4
    vector_share: 0.6

adrrel:
  engine: logistic
  threshold: auto
  logistic:
    model: logistic
    nearest_drugs: 3
    features: [document, syntax, clusters, cues, words]
    cost: 0.07

adreval:
  match: one-to-one
  drugs: []
  remap: []
  prevalence: auto

adrvec:
  max_words: 60000
  clusters: 500
  iterations: 40

# The default profile: the best that needs no download. Every other profile extends it, so it
# gives every setting a value. adrpipe-config(5) explains them.

keep_all: false
kernel: auto

terms:
  starter: true
  drugs: []
  events: []
  encoding: ""
  keep: []
  stop: []
  prune_ratio: 8
  misspellings: true
  cues: [terms/cues.tsv]
  indications: [terms/indications.tsv]
  serious: [terms/serious.txt]
  special: [terms/special-situations.txt]
  report_special: true

training:
  seed: 1
  holdout: 0.1
  data: ""

encoder:
  folder: []
  base: FacebookAI/roberta-large
  negatives: 0.7
  rank: 8
  frozen_layers: 8
  epochs: 4
  batch: 16
  rate: 0.0007
  dropout: 0.1
  coder:
    base: sentence-transformers/all-MiniLM-L6-v2
    rank: 16
    frozen_layers: 0
    epochs: 4
    batch: 256
    rate: 0.002
    dropout: 0.05

twtok:
  format: auto
  encoding: ""
  fields: []
  shapes: []
  timezone: ""
  date_order: unknown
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
  engines: [dictionary, blstm]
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
    threshold: 0.2 # Low, since adrrel makes the final choice.
    cache: 8192
    variant: M3
    width: 400
    units: 128
    hints: true
    subwords: true
    post_head: true
    epochs: 24
    patience: 8
    batch: 16
    rate: 0.003
    epsilon: 1e-10
    input_dropout: 0.4
    output_dropout: 0.5
    averaging: 0.8
    negatives: 0.5
  encoder:
    threshold: 0.25
  coder:
    enabled: true
    engine: vectors
    threshold: 0.4
    vector_share: 0.6

adrrel:
  engine: logistic
  threshold: auto
  calibrated: true
  calibrate_only: false
  prevalence: auto
  recall: auto
  precision: auto
  rivalry: 1
  indication_odds: 0.1
  logistic:
    model: logistic
    nearest_drugs: 3
    features: [document, syntax, clusters, cues, words]
    cost: 0.01

adreval:
  match: one-to-one
  drugs: []
  remap: []
  prevalence: auto

adruniq:
  suppress: []

adrsignal:
  by: overall
  level: term
  recent: week
  known: []

adrreport:
  title: Candidate adverse drug reactions

adrbatch:
  aggregate_only: false
  settle_seconds: 2
  stale_days: 3

adrconv:
  encoding: ""
  drug: [Drug, Medication, Medicine, Treatment]
  adr: [ADR, ADE, AE, Reaction, Adverse, Effect]
  indication: [Indication, Reason]
  other: [Other, Event, Symptom, Disease, Finding, Beneficial]
  ignore: []

adrdict:
  encoding: ""
  prune_ratio: 2

adrvec:
  max_words: 60000
  clusters: 500
  iterations: 40

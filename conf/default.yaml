# The default profile: the best that needs no download. Every other profile extends it, so it
# gives every setting a value. adrpipe-config(5) explains them.

keep_all: false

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
  classifiers:
    min_examples: 20
    min_f1: 0.4
    cost: 100

adrrel:
  engine: logistic
  threshold: auto
  logistic:
    model: logistic
    nearest_drugs: 3
    features: [document, syntax, clusters, cues, words]
    cost: 0.07

adreval:
  drugs: []
  remap: []
  prevalence: auto

adrvec:
  max_words: 60000
  clusters: 500
  iterations: 40

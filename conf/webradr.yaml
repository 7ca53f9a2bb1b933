# The pipeline of Gattepaille et al. 2020 (Drug Safety 43:797), with the starter dictionaries in
# place of WHODrug and MedDRA.
extends: default

terms:
  indications: []

adrfilter:
  require_drug: false
  bypass: false
  engine: indicator
  threshold: 0.7
  foreign:
    words: []

adrner:
  engines: [dictionary, classifiers]

adrrel:
  engine: logistic
  calibrated: false
  logistic:
    model: logistic-webradr
    features: [document, syntax, clusters, cues]
    cost: 0.2

# BLSTM-M3 of Cocos et al. 2017 (JAMIA 24:813), over the shipped word vectors. What the paper
# leaves open was chosen by cross-validation on its training set.
extends: default

training:
  holdout: 0

adrfilter:
  foreign:
    words: []

adrner:
  engines: [blstm]
  partial_gold: false
  crf:
    threshold: 0.35
  blstm:
    model: blstm-cocos
    threshold: 0.3
    variant: M3
    units: 256
    hints: false
    subwords: false
    post_head: false
    epochs: 18
    batch: 4
    rate: 0.003
    input_dropout: 0.5
    output_dropout: 0.5
    averaging: 0.8
    negatives: 1

adrrel:
  engine: logistic

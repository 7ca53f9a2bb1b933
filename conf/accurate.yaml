# A pretrained encoder with the project's adapters. adrfetch downloads the base models.
extends: default

adrfilter:
  threshold: 0.02 # Low: this cheap filter only spares the encoder the hopeless posts.

adrner:
  engines: [dictionary, encoder]
  coder:
    engine: encoder
    threshold: 0.35
    vector_share: 0.85

adrrel:
  engine: encoder

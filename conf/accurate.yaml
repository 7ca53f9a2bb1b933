# The network on a pretrained encoder. adrfetch downloads the base models.
extends: default

network:
  trunk: encoder

# For the engines that run a user's models from 0.1.0.
adrner:
  coder:
    engine: encoder
    threshold: 0.35
    vector_share: 0.85

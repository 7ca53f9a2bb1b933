# The default profile: the best that needs no download. It changes no setting, so each has the
# default that settings.yaml gives it. `twtok --print-config` prints them as a profile.

$(call data,profiles,$(wildcard calibration/profiles/*.ini))

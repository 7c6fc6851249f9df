$(call data,profiles,$(wildcard calibration/profiles/*.ini))
$(call data,calibration,calibration/published.csv calibration/benchmarks.csv)

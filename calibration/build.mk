$(call data,profiles,$(wildcard calibration/profiles/*.ini))
$(call data,calibration,$(wildcard calibration/*.csv))

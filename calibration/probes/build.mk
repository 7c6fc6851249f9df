$(eval $(call node_program,probe,$(wildcard calibration/probes/*.c),program))

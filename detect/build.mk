$(eval $(call node_library,detect,$(wildcard detect/*.c),$(wildcard detect/detect.h detect/detect_*.h)))

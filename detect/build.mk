$(eval $(call node_library,detect,$(wildcard detect/*.c) kernels/wiring/wiring.c,\
    $(wildcard detect/detect.h detect/detect_*.h)))

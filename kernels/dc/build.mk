$(eval $(call node_library,dc,$(wildcard kernels/dc/*.c),kernels/dc/dc.h))

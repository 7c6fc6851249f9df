$(eval $(call node_library,chare,$(wildcard kernels/chare/*.c),kernels/chare/chare.h))

$(eval $(call node_library,chare,$(wildcard kernels/chare/*.c),\
    kernels/chare/chare.h kernels/chare/chare_data.h))

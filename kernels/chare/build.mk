$(eval $(call node_library,chare,$(wildcard kernels/chare/*.c) kernels/wiring/wiring.c,\
    kernels/chare/chare.h kernels/chare/chare_data.h))

# The public header includes <chare_data.h>, as it must once installed.
$(foreach kind,node node32,$(call objects,$(kind),kernels/chare/chare.c \
    $(wildcard kernels/dc/*.c))): $(HOME_DIR)/include/chare_data.h

$(eval $(call node_library,collective,$(wildcard kernels/collective/*.c),kernels/collective/collective.h))

# The public header includes <gossip.h>, as it must once installed.
$(foreach kind,node node32,$(call objects,$(kind),kernels/collective/collective.c \
    apps/gossip/main.c)): $(HOME_DIR)/include/gossip.h

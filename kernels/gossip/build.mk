$(eval $(call node_library,gossip,$(wildcard kernels/gossip/*.c kernels/wiring/*.c),kernels/gossip/gossip.h))

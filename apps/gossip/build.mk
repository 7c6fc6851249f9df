GOSSIP_TEMPLATES := $(wildcard apps/gossip/templates/*.c)
GOSSIP_MAIN := $(wildcard apps/gossip/*.c)
$(eval $(call node_program,gossip,$(filter-out %/transfers.c,$(GOSSIP_MAIN)),collective gossip program))

# `nxlab gossip --strategy-file` links a user's strategy with this.
$(eval $(call node_library,gossip_main,$(GOSSIP_MAIN) $(wildcard kernels/program/*.c),))
$(call data,gossip,$(GOSSIP_TEMPLATES))

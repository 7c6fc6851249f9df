GOSSIP_MAIN := $(filter-out %/template.c,$(wildcard apps/gossip/*.c))
$(eval $(call node_program,gossip,$(GOSSIP_MAIN),gossip program))

# `nxlab gossip --strategy-file` links a user's strategy with this.
$(eval $(call node_library,gossip_main,$(GOSSIP_MAIN) $(wildcard kernels/program/*.c),))
$(call data,gossip,apps/gossip/template.c)

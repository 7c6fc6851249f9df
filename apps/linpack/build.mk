$(eval $(call node_program,linpack,$(wildcard apps/linpack/*.c),program))

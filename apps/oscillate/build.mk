$(eval $(call node_program,oscillate,apps/oscillate/main.c,detect program))

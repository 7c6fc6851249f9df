$(eval $(call node_program,invert,apps/invert/main.c,gauss_jordan adaptive matrix program))

$(eval $(call node_program,jacobi,$(wildcard apps/jacobi/*.c),jacobi gossip matrix program))

# The whole program as a library, so that `nxcc mine.c -ljacobi_main` adds a gossip strategy to it.
$(eval $(call node_library,jacobi_main,$(wildcard apps/jacobi/*.c kernels/jacobi/*.c \
    kernels/gossip/*.c kernels/matrix/*.c kernels/program/*.c kernels/wiring/*.c) $(LINE_READER),))

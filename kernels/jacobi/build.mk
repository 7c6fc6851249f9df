$(eval $(call node_library,jacobi,$(wildcard kernels/jacobi/*.c) kernels/wiring/wiring.c,\
    kernels/jacobi/jacobi.h))
$(eval $(call unit_test,tests/kernels/jacobi/test_track.c,kernels/jacobi/track.c,))

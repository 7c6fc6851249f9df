$(eval $(call node_library,matrix,$(wildcard kernels/matrix/*.c) $(LINE_READER),\
    kernels/matrix/matrix.h))
$(eval $(call unit_test,tests/kernels/test_matrix.c,$(wildcard kernels/matrix/*.c),))

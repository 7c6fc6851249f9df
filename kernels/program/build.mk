$(eval $(call node_library,program,$(wildcard kernels/program/*.c),))
$(eval $(call unit_test,tests/kernels/test_result.c,kernels/program/result.c,))

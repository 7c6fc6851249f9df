$(eval $(call node_library,program,$(wildcard kernels/program/*.c) hypercube/support/result_file.c,))

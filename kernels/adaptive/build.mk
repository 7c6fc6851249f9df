# With whole-or-nothing files and figures inside, -ladaptive needs no other library.
$(eval $(call node_library,adaptive,$(wildcard kernels/adaptive/*.c) hypercube/support/result_file.c \
    kernels/program/figures.c,kernels/adaptive/adaptive.h))
$(eval $(call unit_test,tests/kernels/adaptive/test_checkpoint.c,kernels/adaptive/checkpoint.c \
    kernels/adaptive/claims.c kernels/adaptive/ledger.c))

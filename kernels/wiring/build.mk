$(eval $(call unit_test,tests/kernels/test_wiring.c,))

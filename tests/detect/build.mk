$(eval $(call unit_test,tests/hypercube/model/test_fault_script.c))
$(eval $(call unit_test,tests/detect/test_tokens.c,detect/tokens.c kernels/program/random.c))

$(eval $(call unit_test,tests/hypercube/model/test_fault_script.c))

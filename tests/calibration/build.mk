$(eval $(call unit_test,tests/nx/blas/test_blas.c,$(filter-out %/errors.c,$(wildcard nx/blas/*.c))))
$(eval $(call unit_test,tests/calibration/test_fit.c,calibration/fit.c))

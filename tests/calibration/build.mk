$(eval $(call unit_test,tests/nx/blas/test_blas.c,$(filter-out %/errors.c %/by_value.c,$(wildcard nx/blas/*.c)) nx/libc/table.c))
$(eval $(call unit_test,tests/calibration/test_fit.c,calibration/fit.c))

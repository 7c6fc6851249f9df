$(eval $(call unit_test,tests/nx/blas/test_blas.c,$(filter-out %/errors.c,$(wildcard nx/blas/*.c))))
$(eval $(call unit_test,tests/apps/nxlab/test_calibrate_fit.c,apps/nxlab/calibrate/fit.c,-llapack))

.PHONY: check-install
check-install:
	@.ci/packages install build test
	@bash tests/install/check.sh

.PHONY: check-install
check-install:
	@apps/setup/packages install build test
	@bash tests/install/check.sh

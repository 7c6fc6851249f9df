# `make check-systems` builds and tests a copy of this tree on each of SYSTEMS.

SYSTEMS ?= debian-13 gcc-11 ubuntu-gcc-13 gcc-15
SYSTEMS_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/nxcube

.PHONY: check-systems
check-systems: export SYSTEMS_CACHE := $(SYSTEMS_CACHE)
check-systems:
	@tests/systems/run $(SYSTEMS)

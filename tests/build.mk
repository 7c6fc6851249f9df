# `make test` runs every cmocka program and every tests/**/test_*.sh; TESTS=WORD picks some.
# `make lint` checks every C file but those in period/ folders; FILES=... picks some.

SCRIPT_TESTS := $(sort $(shell find tests -name 'test_*.sh'))
FILES := $(shell find $(wildcard hypercube nx kernels detect apps calibration docs tests) \
    \( -name '*.[ch]' -o -name '*.cc' \) -not -path 'tests/*/period/*' -not -name 'fcube.h' \
    -not -name 'fnx.h' -not -name 'f*_f77.h')
chosen = $(if $(TESTS),$(foreach test,$(1),$(if $(findstring $(TESTS),$(test)),$(test))),$(1))

.PHONY: test run-tests lint lint-files format bench
test:
	@apps/setup/packages install build test
	@$(MAKE) run-tests

run-tests: $$(PRODUCTS) $$(call chosen,$$(UNIT_TESTS))
	@tests/run $(call chosen,$(SCRIPT_TESTS) $(UNIT_TESTS))

lint:
	@apps/setup/packages install lint
	.ci/includes
	@clang-format --dry-run --Werror $(FILES)
	@$(MAKE) -k lint-files

# Includes are not tracked here, so after changing a header remove build/lint.
lint-files: $(patsubst %,build/lint/%.ok,$(filter %.c %.cc,$(FILES)))

TIDY_FLAGS = $(LANGUAGE) $(addprefix -I,$(wildcard kernels/*/ detect/))
build/lint/%.ok: % .clang-tidy
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) 2>/dev/null
	@mkdir -p $(@D) && touch $@

format:
	@clang-format -i $(FILES)

bench:
	@apps/setup/packages install build bench
	@$(MAKE) all
	@tests/bench/run $(call chosen,$(sort $(wildcard tests/bench/bench_*.sh)))

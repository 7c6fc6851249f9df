# `make fuzz` runs every tests/fuzz/fuzz_NAME.c on the inputs in seeds/NAME, and on mutations of
# them. A target's first line names what it is linked with: sources, whole folders and libraries.
# TESTS=WORD picks some.

FUZZ_RUNS ?= 5000
FUZZ_SEED ?= 1
FUZZ_BOUND = $(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS),-runs=$(FUZZ_RUNS))
FUZZ_FLAGS := -gline-tables-only -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
fuzz_links = $(shell sed -nE '1s|^/\* Links:(.*)\*/$$|\1|p' tests/fuzz/fuzz_$(1).c)
fuzz_sources = tests/fuzz/fuzz_$(1).c \
    $(wildcard $(patsubst %/,%/*.c,$(filter-out -l%,$(call fuzz_links,$(1)))))

.PHONY: fuzz run-fuzzers
fuzz:
	@apps/setup/packages install build fuzz
	@$(MAKE) -k run-fuzzers

run-fuzzers: $(addprefix fuzz-,$(call chosen,$(FUZZ_NAMES)))

# build/fuzz is beside lib/nxcube, so that a target finds the bundled profiles.
fuzz-%: build/fuzz/% $(filter $(HOME_DIR)/profiles/%,$(PRODUCTS))
	@tests/fuzz/run $* -seed=$(FUZZ_SEED) $(FUZZ_BOUND)

build/fuzz/%: $$(call objects,fuzz,$$(call fuzz_sources,$$*))
	$(call say,link)
	@clang $(FUZZ_FLAGS) -o $@ $^ $(filter -l%,$(call fuzz_links,$*))

$(OBJ)/fuzz/%.o: %.c
	$(call say,clang)
	@clang $(LANGUAGE) -MMD -MP $(FUZZ_FLAGS) -c -o $@ $<

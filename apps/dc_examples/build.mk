# Each example is a bundled program, and is installed as a source too. They read their options
# with program.h.
DC_EXAMPLES := $(wildcard apps/dc_examples/*.dc)
DC_PROGRAMS := $(DC_EXAMPLES:apps/dc_examples/%.dc=$(HOME_DIR)/programs/%)
DC_NEEDS := $(BIN)/nxdc $(patsubst %,$(HOME_DIR)/64/lib%.a,dc chare program) \
    $(patsubst %,$(HOME_DIR)/include/%.h,dc chare chare_data program)

PRODUCTS += $(DC_PROGRAMS)
$(call data,examples,$(DC_EXAMPLES))
$(call data,include,kernels/program/program.h)

$(DC_PROGRAMS): $(HOME_DIR)/programs/%: apps/dc_examples/%.dc $(DC_NEEDS) $$(NODE_COMPILER) \
    $$(NODE_LINKER)
	$(call say,nxdc)
	@$(BIN)/nxdc $(WARNINGS) $(NODE_CFLAGS) -o $@ $<

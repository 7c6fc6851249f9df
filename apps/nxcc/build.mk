DRIVER_SOURCES := $(filter-out %/nxcc.c %/nxc++.c %/nxf77.c,$(wildcard apps/nxcc/*.c)) \
    nx/libc/table.c nx/blas/family.c

$(eval $(call command,$(NXCC),apps/nxcc/nxcc.c $(DRIVER_SOURCES),-lelf))
$(eval $(call command,$(BIN)/nxf77,apps/nxcc/nxf77.c $(DRIVER_SOURCES),-lelf))
$(eval $(call command,$(BIN)/nxc++,apps/nxcc/nxc++.c $(DRIVER_SOURCES),-lelf))
$(eval $(call command,$(HOME_DIR)/compiler/mend,$(wildcard apps/nxcc/mend/*.c) $(DRIVER_SOURCES),-lelf))

# What GCC accepts is never mended, so a new mender leaves compiled programs as they are.
$(NXCC) $(BIN)/nxf77 $(BIN)/nxc++: | $(HOME_DIR)/compiler/mend

DRIVER_FILES := $(addprefix $(HOME_DIR)/compiler/,toolchain languages.specs)
PRODUCTS += $(DRIVER_FILES)
NODE_COMPILER += $(NXCC) $(DRIVER_FILES)

# These two describe the GCC that the meter was built for. The paths are absolute, since the PATH
# of a period makefile has another cc and f77.
full_command = $(strip $(or $(shell command -v $(firstword $(1))),$(firstword $(1))) \
    $(wordlist 2,$(words $(1)),$(1)))

$(HOME_DIR)/compiler/toolchain: $(HOME_DIR)/compiler/meter.so apps/nxcc/build.mk
	@printf '%s\n' $$($(CC) -dumpfullversion) '$(call full_command,$(CC))' \
	    '$(call full_command,$(FC))' '$(call full_command,$(CXX))' >$@

# GCC 14 made errors of what old C does, and named some warnings that earlier releases do not know.
$(HOME_DIR)/compiler/languages.specs: apps/nxcc/languages.specs $(HOME_DIR)/compiler/toolchain
	@if [ $$(sed 's/\..*//;q' $(@D)/toolchain) -ge 14 ]; then cat $<; \
	    else sed 's/%(nx_since_14)//' $<; fi >$@

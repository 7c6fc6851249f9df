DRIVER_SOURCES := $(filter-out %/nxcc.c %/nxf77.c,$(wildcard apps/nxcc/*.c)) nx/meter/library.c

$(eval $(call command,$(NXCC),apps/nxcc/nxcc.c $(DRIVER_SOURCES),-lelf))
$(eval $(call command,$(BIN)/nxf77,apps/nxcc/nxf77.c $(DRIVER_SOURCES),-lelf))
$(call data,compiler,apps/nxcc/languages.specs)

NODE_COMPILER += $(NXCC) $(HOME_DIR)/compiler/languages.specs

NXRUN_SOURCES := $(wildcard apps/nxrun/*.c apps/nxrun/*/*.c)
$(eval $(call running_command,$(BIN)/nxrun,$(NXRUN_SOURCES)))

# nxrun hands its whole command line to the twin, so once there is one it is kept up to date.
PRODUCTS32 += $(HOME_DIR)/nxrun32
PRODUCTS += $(wildcard $(HOME_DIR)/nxrun32)

# It holds libnx.so, and answers to that name, since a library would have to be position-independent.
$(HOME_DIR)/nxrun32: $(call objects,host32,$(NXRUN_SOURCES)) \
    $(call objects,runtime32,$(BOARD_SOURCES)) $(OBJ)/libhypercube32.a
	$(call say,link)
	@$(CC) $(CFLAGS) $(HOST32_FLAGS) $(LDFLAGS) -no-pie -rdynamic -Wl,-soname,libnx.so -o $@ $^ \
	    $(RUN_LIBRARIES32) '-Wl,-rpath,$$ORIGIN/32'

NXRUN_SOURCES := $(wildcard apps/nxrun/*.c apps/nxrun/*/*.c) nx/meter/library.c
NXRUN_LIBRARIES := -L$(HOME_DIR)/64 -lnx -lczmq -lzmq -linih -ljansson -ldw -lelf -lm

$(eval $(call command,$(BIN)/nxrun,$(NXRUN_SOURCES),$(NXRUN_LIBRARIES) $$(NXRUN_PATH)))
$(BIN)/nxrun: NXRUN_PATH := '-Wl,-rpath,$$ORIGIN/../lib/nxcube/64'
$(BIN)/nxrun: $(HOME_DIR)/64/libnx.so
$(OBJ)/host/apps/nxrun/%.o: TUNING := $(WHOLE_PROGRAM)
$(call data,gdb,apps/nxrun/debugger.gdb)

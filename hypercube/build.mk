HYPERCUBE_SOURCES := $(wildcard hypercube/*/*.c)
# Node code that reads text is linked with these, so that they are metered.
LINE_READER := hypercube/support/lines.c hypercube/support/error.c

$(OBJ)/host/hypercube/%.o: TUNING := $(WHOLE_PROGRAM)
$(OBJ)/libhypercube.a: $(call objects,host,$(HYPERCUBE_SOURCES))
$(OBJ)/libhypercube-checked.a: $(call objects,checked,$(HYPERCUBE_SOURCES))
$(call data,gdb,hypercube/run/debugger.gdb)

# What a program that calls hc_run is linked with. It lies one folder below the prefix.
RUN_SOURCES := nx/libc/table.c
RUN_LIBRARIES = -L$(HOME_DIR)/64 -lnx -lczmq -lzmq -linih -ljansson -ldw -lelf -lm \
    '-Wl,-rpath,$$ORIGIN/../lib/nxcube/64'

# $(call running_command,PATH,SOURCES,LIBS): a command that makes runs.
define running_command
$(call command,$(1),$(2) $(RUN_SOURCES),$(3) $$(RUN_LIBRARIES))
$(1): $(HOME_DIR)/64/libnx.so
endef

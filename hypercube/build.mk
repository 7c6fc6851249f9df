ZEROMQ_SOURCES := $(wildcard hypercube/zeromq/*.c)
HYPERCUBE_SOURCES := $(filter-out $(ZEROMQ_SOURCES),$(wildcard hypercube/*/*.c))
# Node code that reads text is linked with these, so that they are metered.
LINE_READER := hypercube/support/lines.c hypercube/support/error.c

$(OBJ)/host/hypercube/%.o: TUNING := $(WHOLE_PROGRAM)
$(OBJ)/libhypercube.a: $(call objects,host,$(HYPERCUBE_SOURCES))
$(OBJ)/libhypercube-checked.a: $(call objects,checked,$(HYPERCUBE_SOURCES))
$(call data,gdb,hypercube/run/debugger.gdb)

# What a program that calls hc_run is linked with. It lies one folder below the prefix.
RUN_SOURCES := nx/libc/table.c
RUN_LIBRARIES = -L$(HOME_DIR)/64 -lnx -linih -ljansson -ldw -lelf -lm \
    '-Wl,-rpath,$$ORIGIN/../lib/nxcube/64'

# For i386. SSE rounds as x86-64 does. It is kept from integers: to load one whole that was just
# stored in halves stalls the processor.
I386 := -m32 -msse2 -mfpmath=sse -mno-stv $(NARROW_LOADS)

# The same programs for i386, where files and dates keep their 64 bits.
# Position-independent code would cost one of seven registers.
HOST32_FLAGS := $(I386) -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -fno-pie -fvisibility=hidden \
    $(filter -flto%,$(WHOLE_PROGRAM))
RUN_LIBRARIES32 = -l:libinih.so.1 -l:libjansson.so.4 -l:libdw.so.1 -l:libelf.so.1 -lm
$(OBJ)/libhypercube32.a: $(call objects,host32,$(HYPERCUBE_SOURCES))

$(OBJ)/host32/%.o: %.c $(COMPILERS)
	$(call say,cc)
	@$(CC) $(COMPILE) $(CFLAGS) $(HOST32_FLAGS) -c -o $@ $<

# What hypercube/wire/zeromq.h loads.
PRODUCTS += $(HOME_DIR)/64/libnxzmq.so
PRODUCTS32 += $(HOME_DIR)/32/libnxzmq.so
ZEROMQ_SUPPORT := hypercube/wire/batch.c $(addprefix hypercube/support/,error.c folder.c memory.c)
$(HOME_DIR)/64/libnxzmq.so: $(call objects,runtime,$(ZEROMQ_SOURCES) $(ZEROMQ_SUPPORT))
$(HOME_DIR)/32/libnxzmq.so: $(call objects,runtime32,$(ZEROMQ_SOURCES) $(ZEROMQ_SUPPORT))
$(HOME_DIR)/%/libnxzmq.so:
	$(call say,link)
	@$(CC) -m$* $(CFLAGS) $(RUNTIME_FLAGS) -shared -Wl,-Bsymbolic -Wl,-z,defs -o $@ $^ \
	    -l:libczmq.so.4 -l:libzmq.so.5

# $(call running_command,PATH,SOURCES,LIBS): a command that makes runs.
define running_command
$(call command,$(1),$(2) $(RUN_SOURCES),$(3) $$(RUN_LIBRARIES))
$(1): $(HOME_DIR)/64/libnx.so
endef

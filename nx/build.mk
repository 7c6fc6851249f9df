# libnx.so is what node programs link with, and what every board runs on.
NX_SOURCES := $(wildcard nx/calls/*.c nx/checker/*.c nx/core/*.c nx/libc/*.c nx/process/*.c \
    nx/runtime/*.c nx/blas/*.c nx/fortran/*.c)
NX_HEADERS := $(wildcard nx/include/*.h)
BOARD_SOURCES := $(NX_SOURCES) $(wildcard hypercube/board/*.c)
RUNTIME_SOURCES := $(BOARD_SOURCES) $(wildcard hypercube/support/*.c hypercube/wire/*.c) \
    hypercube/model/machine.c hypercube/profile/cube_type.c \
    hypercube/model/cache.c hypercube/model/sweep.c hypercube/model/nest.c \
    hypercube/profile/switches.c
RUNTIME_FLAGS := -fPIC $(WHOLE_PROGRAM)
RUNTIME_LINK := -shared -Wl,-soname,libnx.so -Wl,-Bsymbolic -Wl,-z,defs '-Wl,-rpath,$$ORIGIN'

# What compiling and linking node code depends on. nx/meter and apps/nxcc add their parts.
NODE_COMPILER := $(NX_HEADERS:nx/%=$(HOME_DIR)/%) $(HOME_DIR)/include/sys/estat.h
NODE_LINKER := $(HOME_DIR)/64/libnx.so
NODE_RUNTIME32 := $(HOME_DIR)/32/libnx.so

PRODUCTS += $(HOME_DIR)/64/libnx.so
PRODUCTS32 += $(HOME_DIR)/32/libnx.so
$(call data,include,$(NX_HEADERS))
$(call data,include/sys,nx/include/sys/estat.h)

$(OBJ)/runtime/%.o: %.c $(COMPILERS)
	$(call say,cc)
	@$(CC) $(COMPILE) $(CFLAGS) $(RUNTIME_FLAGS) -c -o $@ $<

$(OBJ)/runtime32/%.o: %.c $(COMPILERS)
	$(call say,cc)
	@$(CC) $(I386) $(COMPILE) $(CFLAGS) $(RUNTIME_FLAGS) -c -o $@ $<

$(HOME_DIR)/64/libnx.so: $(call objects,runtime,$(RUNTIME_SOURCES))
	$(call say,link)
	@$(CC) $(CFLAGS) $(RUNTIME_FLAGS) $(RUNTIME_LINK) -o $@ $^ -lm

$(HOME_DIR)/32/libnx.so: $(call objects,runtime32,$(RUNTIME_SOURCES))
	$(call say,link)
	@$(CC) -m32 $(CFLAGS) $(RUNTIME_FLAGS) $(RUNTIME_LINK) -o $@ $^ -lm

NXLAB_SOURCES := $(sort $(wildcard apps/nxlab/*.c apps/nxlab/*/*.c apps/nxlab/*/*/*.c))
NXLAB_SOURCES += kernels/program/result.c kernels/program/random.c
NXLAB_SOURCES += detect/names.c

$(eval $(call command,$(BIN)/nxlab,$(NXLAB_SOURCES),-ljansson -linih -llapack -lm))

# GCC's headers take longer to compile than the plugin does, so its sources go in as one unit.
METER_SOURCES := $(wildcard nx/meter/*.cc)
NX_CALL_NAMES := $(shell sed -nE 's/^NX_(CALL|DECLARE).[a-z ]+, (\w+),.*/\2/p' $(NX_HEADERS))
METER_FLAGS = -std=c++17 -fno-rtti -I. -isystem $(shell $(CC) -print-file-name=plugin)/include \
    -DNX_CALL_NAMES='"$(NX_CALL_NAMES)"'

PRODUCTS += $(HOME_DIR)/compiler/meter.so
NODE_COMPILER += $(HOME_DIR)/compiler/meter.so

$(HOME_DIR)/compiler/meter.so: $(METER_SOURCES) $(wildcard nx/meter/*.h) hypercube/model/operations.h \
    nx/blas/routines.h $(call objects,host,nx/libc/table.c)
	$(call say,c++)
	@printf '#include "%s"\n' $(METER_SOURCES) | $(CXX) $(METER_FLAGS) -O1 -Wall -Wextra -Wshadow \
	    $(if $(WERROR),-Werror) -fPIC -shared -o $@ $(filter %.o,$^) -x c++ -

build/lint/nx/meter/%.cc.ok: TIDY_FLAGS = $(METER_FLAGS)

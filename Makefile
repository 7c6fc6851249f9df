# Each folder describes its own targets in a build.mk, using the templates below.
# build/bin and build/lib/nxcube have the layout that `make install` copies.

VERSION := 0.2.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
NODE_CFLAGS ?= -O2 -g

# The compilers are those of the last build, until `make CC=...` names another GCC.
COMPILERS := build/compilers
ifeq ($(origin CC),command line)
sibling = $(or $(shell echo '$(CC)' | sed -nE 's|gcc([^/ ]*)$$|$(1)\1|p'),$(1))
CXX := $(call sibling,g++)
FC := $(call sibling,gfortran)
else
remembered = $(or $(shell sed -n 's/^$(1)=//p' $(COMPILERS) 2>/dev/null),$(2))
CC := $(call remembered,CC,gcc)
CXX := $(call remembered,CXX,g++)
FC := $(call remembered,FC,gfortran)
endif
# Scripts get CC under another name, since the tests run period makefiles, which heed CC and FC.
unexport CC CXX FC
export NXCUBE_CC := $(CC)

BIN := build/bin
HOME_DIR := build/lib/nxcube
OBJ := build/obj
NXCC := $(BIN)/nxcc

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)
LANGUAGE := -std=c11 -D_GNU_SOURCE -DNX_PROTOTYPES -DHC_VERSION='"$(VERSION)"' -I. -Inx/include
COMPILE := $(LANGUAGE) $(WARNINGS) -MMD -MP
# A wide load of what was just stored in parts stalls the processor.
NARROW_LOADS := -fno-tree-slp-vectorize -fno-store-merging
# For the code that every message passes through.
WHOLE_PROGRAM := -fno-semantic-interposition -fno-plt -flto=auto $(NARROW_LOADS)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(filter 0,$(MAKELEVEL)),-j$(shell nproc))
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.DEFAULT_GOAL := all

objects = $(patsubst %.c,$(OBJ)/$(1)/%.o,$(2))
say = @mkdir -p $(@D) && echo '  $(1) $@'

# $(call command,PATH,SOURCES,LIBS): a program for the user's own machine.
define command
PRODUCTS += $(1)
$(1): $(call objects,host,$(2)) $(OBJ)/libhypercube.a
	$$(call say,link)
	@$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$(filter %.o,$$^) $(OBJ)/libhypercube.a $(3)
endef

# $(call data,FOLDER,FILES): files that are installed as they are, under lib/nxcube/FOLDER.
data = $(foreach file,$(2),$(eval $(call data_file,$(HOME_DIR)/$(1)/$(notdir $(file)),$(file))))
define data_file
PRODUCTS += $(1)
$(1): $(2)
	@mkdir -p $$(@D) && cp $$< $$@
endef

# $(call node_library,NAME,SOURCES,HEADERS): metered code that `nxcc -lNAME` finds.
define node_library
PRODUCTS += $(HOME_DIR)/64/lib$(1).a
PRODUCTS32 += $(HOME_DIR)/32/lib$(1).a
$(HOME_DIR)/64/lib$(1).a: $(call objects,node,$(2))
$(HOME_DIR)/32/lib$(1).a: $(call objects,node32,$(2))
$$(call data,include,$(3))
endef

# $(call node_program,NAME,SOURCES,NODE_LIBRARIES): a bundled program, run as `nxrun NAME`.
define node_program
PRODUCTS += $(HOME_DIR)/programs/$(1)
$(HOME_DIR)/programs/$(1): $(call objects,node,$(2)) $(3:%=$(HOME_DIR)/64/lib%.a) $$$$(NODE_LINKER)
	$$(call say,link)
	@$$(NXCC) -o $$@ $(call objects,node,$(2)) $(3:%=-l%) -lm
endef

# $(call unit_test,TEST_SOURCE,SOURCES,LIBS): a cmocka program, built under ASan and UBSan.
define unit_test
UNIT_TESTS += build/$(1:.c=)
build/$(1:.c=): $(call objects,checked,$(1) $(2)) $(OBJ)/libhypercube-checked.a
	$$(call say,link)
	@$$(CC) $$(SANITIZE) -o $$@ $$^ -lcmocka -linih -lm $(3)
endef

# The first two set what the others use.
FRAGMENTS := hypercube/build.mk nx/build.mk
include $(FRAGMENTS) $(filter-out $(FRAGMENTS) build/%,$(sort $(wildcard */build.mk */*/build.mk)))
-include $(shell find $(OBJ) -name '*.d' 2>/dev/null)

$(OBJ)/host/%.o: %.c $(COMPILERS)
	$(call say,cc)
	@$(CC) $(COMPILE) $(CFLAGS) -fPIC $(TUNING) -c -o $@ $<

$(OBJ)/checked/%.o: %.c $(COMPILERS)
	$(call say,cc)
	@$(CC) $(COMPILE) $(SANITIZE) -c -o $@ $<

$(OBJ)/node/%.o: %.c $$(NODE_COMPILER)
	$(call say,nxcc)
	@$(NXCC) $(COMPILE) $(NODE_CFLAGS) -c -o $@ $<

$(OBJ)/node32/%.o: %.c $$(NODE_COMPILER) | $$(NODE_RUNTIME32)
	$(call say,nxcc)
	@$(NXCC) -m32 $(LANGUAGE) -MMD -MP $(NODE_CFLAGS) -c -o $@ $<

%.a:
	$(call say,ar)
	@rm -f $@ && $(AR) rcs $@ $^

.PHONY: all demo m32 built32 install uninstall dist clean packages-present
all: $(PRODUCTS)

packages-present:
	@apps/setup/packages check build

# Written only when a compiler or the release changes, and then all that was compiled is made again.
$(COMPILERS): packages-present
	@now=$$(printf '%s\n' 'CC=$(CC)' 'CXX=$(CXX)' 'FC=$(FC)' $(VERSION) && \
	    export LC_ALL=C && $(CC) --version && $(CXX) --version && $(FC) --version) && mkdir -p $(@D) && \
	    { [ "$$now" = "$$(cat $@ 2>/dev/null)" ] || echo "$$now" >$@; }
$(foreach bits,64 32,$(patsubst nx/start/%.c,$(HOME_DIR)/$(bits)/%.o,$(wildcard nx/start/*.c))): $(COMPILERS)

demo:
	@apps/setup/packages install build
	@$(MAKE) all
	$(BIN)/nxrun -n 32 jacobi --random 128

m32:
	@apps/setup/packages install build
	@$(MAKE) all
	@apps/setup/packages install m32
	@$(MAKE) built32

built32: $(PRODUCTS32)

# These two reach the script through the environment, so that a path may hold spaces and quotes.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)
INSTALLED = $(PRODUCTS) $(if $(wildcard $(NODE_RUNTIME32)),$(PRODUCTS32))

install: $(INSTALLED)
	@apps/setup/install add $(VERSION) $(sort $(INSTALLED:build/%=%))

uninstall:
	@apps/setup/install remove

dist:
	@test -e .git || { echo 'make dist packs the last commit, so it needs a git clone.' >&2; exit 2; }
	@git diff --quiet HEAD || echo 'Changes that are not committed are left out.' >&2
	@mkdir -p build
	git -c tar.umask=022 archive --prefix=nxcube-$(VERSION)/ -o build/nxcube-$(VERSION).tar.gz HEAD

clean:
	rm -rf build

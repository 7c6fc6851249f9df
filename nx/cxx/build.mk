CXX_SUPPORT_FLAGS := -std=c++17 -I.

PRODUCTS += $(HOME_DIR)/64/nxcxx.o
PRODUCTS32 += $(HOME_DIR)/32/nxcxx.o
NODE_LINKER += $(HOME_DIR)/compiler/library.ld
$(NXCC) $(BIN)/nxf77 $(BIN)/nxc++: | $(HOME_DIR)/compiler/library.ld
$(call data,compiler,nx/cxx/library.ld)
$(call data,include,$(wildcard nx/cxx/include/*.h))

$(HOME_DIR)/%/nxcxx.o: nx/cxx/support.cc nx/core/sites.h $(COMPILERS)
	$(call say,c++)
	@$(CXX) -m$* $(CXX_SUPPORT_FLAGS) -O1 -fPIC -Wall -Wextra $(if $(WERROR),-Werror) -c -o $@ $<

build/lint/nx/cxx/%.cc.ok: TIDY_FLAGS = $(CXX_SUPPORT_FLAGS)
build/lint/tests/%.cc.ok: TIDY_FLAGS = -std=c++17 -isystem nx/include -isystem nx/cxx/include

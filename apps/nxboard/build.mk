PRODUCTS += $(HOME_DIR)/64/nxboard
PRODUCTS32 += $(HOME_DIR)/32/nxboard

$(HOME_DIR)/%/nxboard: apps/nxboard/nxboard.c nx/runtime/board.h $(HOME_DIR)/%/libnx.so
	$(call say,link)
	@$(CC) -m$* $(LANGUAGE) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $< -L$(@D) -lnx '-Wl,-rpath,$$ORIGIN'

NXLAB_SOURCES := $(sort $(wildcard apps/nxlab/*.c apps/nxlab/*/*.c apps/nxlab/*/*/*.c))
NXLAB_SOURCES += $(wildcard calibration/*.c) detect/names.c

$(eval $(call running_command,$(BIN)/nxlab,$(NXLAB_SOURCES),-lcsv))
NXLAB_PAGES := apps/nxlab/frame/results.html $(wildcard apps/nxlab/report/page/*)
$(call data,pages,$(NXLAB_PAGES))
$(BIN)/nxlab: | $(addprefix $(HOME_DIR)/pages/,$(notdir $(NXLAB_PAGES)))

NXLAB_READERS := $(addprefix apps/nxlab/frame/,csv.c list.c numeral.c record.c text.c)
$(eval $(call unit_test,tests/apps/nxlab/test_readers.c,$(NXLAB_READERS),-lcsv))
$(eval $(call unit_test,tests/apps/nxlab/test_bound.c,apps/nxlab/gossip/bound.c))
$(eval $(call unit_test,tests/apps/nxlab/test_claims.c,apps/nxlab/replay/claims.c))

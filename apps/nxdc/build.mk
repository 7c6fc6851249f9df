$(eval $(call command,$(BIN)/nxdc,$(wildcard apps/nxdc/*.c),))

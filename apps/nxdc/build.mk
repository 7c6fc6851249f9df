$(eval $(call command,$(BIN)/nxdc,$(wildcard apps/nxdc/*.c) apps/nxcc/words.c,))

$(eval $(call running_command,$(BIN)/nxrun,$(wildcard apps/nxrun/*.c apps/nxrun/*/*.c)))

$(eval $(call node_program,coupled,$(wildcard apps/coupled/*.c) $(LINE_READER),detect program))

$(eval $(call node_program,coupled,$(wildcard apps/coupled/*.c),detect program))

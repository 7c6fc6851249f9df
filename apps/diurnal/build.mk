$(eval $(call node_program,diurnal,$(wildcard apps/diurnal/*.c),detect program))

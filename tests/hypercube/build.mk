PLAYER := tests/hypercube/engine/player.c tests/hypercube/engine/routes.c
$(eval $(call unit_test,tests/hypercube/engine/test_engine.c,$(PLAYER) tests/hypercube/engine/reference.c))
$(eval $(call unit_test,tests/hypercube/engine/test_wormhole.c,$(PLAYER) tests/hypercube/engine/flits.c))
$(eval $(call unit_test,tests/hypercube/support/test_queues.c))
$(eval $(call unit_test,tests/hypercube/support/test_folder.c))
$(eval $(call unit_test,tests/hypercube/model/test_agenda.c))
$(eval $(call unit_test,tests/hypercube/model/test_cache.c))
$(eval $(call unit_test,tests/hypercube/model/test_flows.c))
$(eval $(call unit_test,tests/hypercube/wire/test_wire.c,$(ZEROMQ_SOURCES),-lczmq -lzmq))
$(eval $(call unit_test,tests/hypercube/engine/test_mailbox.c))
$(eval $(call unit_test,tests/hypercube/support/test_result_file.c))
$(eval $(call unit_test,tests/hypercube/profile/test_units.c))
$(eval $(call unit_test,tests/hypercube/profile/test_profile.c))
$(eval $(call unit_test,tests/hypercube/profile/test_draw.c))
$(eval $(call unit_test,tests/hypercube/profile/test_fault_script.c))

# Nodes switch stacks, so this one is built without the sanitizers.
UNIT_TESTS += build/tests/test_run
build/tests/test_run: $(call objects,host,tests/hypercube/test_run.c $(RUN_SOURCES)) \
    $(OBJ)/libhypercube.a $(HOME_DIR)/64/libnx.so
	$(call say,link)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter-out %.so,$^) -lcmocka $(RUN_LIBRARIES)

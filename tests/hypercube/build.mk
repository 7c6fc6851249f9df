$(eval $(call unit_test,tests/hypercube/engine/test_engine.c,tests/hypercube/engine/reference.c))
$(eval $(call unit_test,tests/hypercube/support/test_queues.c))
$(eval $(call unit_test,tests/hypercube/wire/test_wire.c,,-lczmq -lzmq))
$(eval $(call unit_test,tests/hypercube/engine/test_mailbox.c))

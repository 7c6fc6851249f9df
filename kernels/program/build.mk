$(eval $(call node_library,program,$(wildcard kernels/program/*.c) kernels/wiring/wiring.c \
    hypercube/support/result_file.c,))

# These must take no virtual time.
UNMETERED := kernels/program/figures.c kernels/wiring/wiring.c
$(call objects,node,$(UNMETERED)): $(OBJ)/node/%.o: %.c $(COMPILERS)
	$(call say,cc)
	@$(CC) $(COMPILE) $(NODE_CFLAGS) -Inx/include -fPIC -c -o $@ $<

$(call objects,node32,$(UNMETERED)): $(OBJ)/node32/%.o: %.c $(COMPILERS)
	$(call say,cc)
	@$(CC) -m32 $(COMPILE) $(NODE_CFLAGS) -Inx/include -fPIC -c -o $@ $<

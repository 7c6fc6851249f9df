$(eval $(call node_library,program,$(wildcard kernels/program/*.c) hypercube/support/result_file.c,))

# It must take no virtual time.
$(OBJ)/node/kernels/program/figures.o $(OBJ)/node32/kernels/program/figures.o: \
    kernels/program/figures.c $(COMPILERS)
	$(call say,cc)
	@$(CC) $(if $(findstring /node32/,$@),-m32) $(COMPILE) $(NODE_CFLAGS) -fPIC -c -o $@ $<

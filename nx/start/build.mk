START_FLAGS := -O1 -fPIC -ffreestanding -fno-stack-protector
start_files = $(addprefix $(HOME_DIR)/$(1)/,program.o direct.o host.o libwithdrawn.a)

PRODUCTS += $(call start_files,64)
PRODUCTS32 += $(call start_files,32)
NODE_LINKER += $(call start_files,64) $(HOME_DIR)/compiler/program.ld
$(call data,compiler,nx/start/program.ld)
$(call data,include,nx/start/math.h)
NODE_COMPILER += $(HOME_DIR)/include/math.h

$(HOME_DIR)/64/libwithdrawn.a: $(HOME_DIR)/64/withdrawn.o $(HOME_DIR)/64/openmp.o $(HOME_DIR)/64/ieeefp.o
$(HOME_DIR)/32/libwithdrawn.a: $(HOME_DIR)/32/withdrawn.o $(HOME_DIR)/32/openmp.o $(HOME_DIR)/32/ieeefp.o

$(HOME_DIR)/64/%.o: nx/start/%.c hypercube/board/program.h | packages-present
	$(call say,cc)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(START_FLAGS) -c -o $@ $<

$(HOME_DIR)/32/%.o: nx/start/%.c hypercube/board/program.h
	$(call say,cc)
	@$(CC) -m32 $(LANGUAGE) $(WARNINGS) $(START_FLAGS) -c -o $@ $<

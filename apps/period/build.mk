PERIOD_NAMES := icc iCC if77 ig++ cc CC f77 ar860 as860 cpp860 ld860 nm860 ranlib860 size860 strip860 \
    getcube cubeinfo load startcube waitcube killcube relcube pexec mexec

$(eval $(call command,$(HOME_DIR)/cube,$(wildcard apps/period/*.c) nx/libc/table.c,\
    -ljansson -ldw -lelf))
$(foreach name,$(PERIOD_NAMES),$(foreach folder,period period32, \
    $(eval $(call data_file,$(HOME_DIR)/$(folder)/$(name),apps/period/front.sh))))

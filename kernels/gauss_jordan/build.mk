$(eval $(call node_library,gauss_jordan,$(wildcard kernels/gauss_jordan/*.c),\
    kernels/gauss_jordan/gauss_jordan.h))

# The public header includes <adaptive.h>, as it must once installed.
$(foreach kind,node node32,$(call objects,$(kind),$(wildcard kernels/gauss_jordan/*.c \
    apps/invert/*.c))): $(HOME_DIR)/include/adaptive.h

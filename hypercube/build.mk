HYPERCUBE_SOURCES := $(wildcard hypercube/*/*.c)

$(OBJ)/host/hypercube/%.o: TUNING := $(WHOLE_PROGRAM)
$(OBJ)/libhypercube.a: $(call objects,host,$(HYPERCUBE_SOURCES))
$(OBJ)/libhypercube-checked.a: $(call objects,checked,$(HYPERCUBE_SOURCES))

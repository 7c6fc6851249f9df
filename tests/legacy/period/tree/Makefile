# A period makefile. TOOLS is the folder of the cross-compilers.
CFLAGS = -i860 -O4 -Knoieee -Mvect=unroll -Mquad -Mnoframe -Minline -Xa
FFLAGS = -i860 -O3 -Knoieee -Mvect -Mr8 -vec -vx

all: node host

node: main.o libglue.a
	$(TOOLS)/if77 $(FFLAGS) -o node main.o libglue.a -lkmath -lvec -lf -node -nx
	$(TOOLS)/size860 node

libglue.a: glue.o
	ar860 cr libglue.a glue.o

host: host.o
	cc -o host host.o -host

main.o: main.f
	if77 $(FFLAGS) -c main.f

glue.o: glue.c
	icc $(CFLAGS) -c glue.c

host.o: host.c
	cc -c host.c

# `make CC=...` finds the sibling compilers, remembers them, and compiles again when one changes.
# The compilers are mocks.
. "$(dirname "$0")/../lib.sh"

mkdir tree my-gcc
cp -r "$ROOT"/{Makefile,hypercube,nx,kernels,detect,apps,calibration,tests} tree
cat >mock <<END
#!/bin/bash
[ "\$1" != --version ] || exec cat "\$0.version"
echo "\${0##*/}" >>$(printf %q "$WORK/calls")
while [ "\$1" != -o ]; do shift; done
touch "\$2"
END
for name in x-{gcc,g++,gfortran}-{8,9}; do
    install mock "my-gcc/$name"
    echo 1 >"my-gcc/$name.version"
done

# compiles_with COMPILER MAKE_ARGUMENT...: an object of each kind is made by it, or by `nobody`.
objects=(build/obj/{host,checked,runtime,runtime32}/hypercube/support/memory.o
    build/lib/nxcube/{32,64}/program.o)
compiles_with() {
    : >calls
    run 0 make -C tree "${objects[@]}" "${@:2}"
    for _ in "${objects[@]}"; do [ "$1" = nobody ] || echo "$1"; done | is calls
}

compiles_with x-gcc-8 CC="$WORK/my-gcc/x-gcc-8"
has tree/build/compilers '^CXX=.*/my-gcc/x-g\+\+-8$'
has tree/build/compilers '^FC=.*/my-gcc/x-gfortran-8$'
compiles_with nobody
CC=false compiles_with nobody
compiles_with x-gcc-9 CC="$WORK/my-gcc/x-gcc-9"
echo 2 >my-gcc/x-gcc-9.version
compiles_with x-gcc-9
compiles_with x-gcc-9 FC="$WORK/my-gcc/x-gfortran-8"
compiles_with nobody

# nxcc runs the GCC that built nxcube, and says what to do when that has changed.
source "$(dirname "$0")/lib.sh"

mkdir -p copy/bin copy/lib other
cp "$ROOT"/build/bin/{nxcc,nxf77} copy/bin
cp -rs "$ROOT/build/lib/nxcube" copy/lib
record=copy/lib/nxcube/compiler/toolchain
version=$(head -n 1 $record)
rm $record
printf '%s\n' "$version" "$WORK/system-gcc" "$WORK/system-gfortran" >$record

# script FILE COMMAND
script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}
script system-gcc "exec $PLAIN_CC \"\$@\""
script system-gfortran "exec $PLAIN_FC \"\$@\""
script other/gcc 'exit 1'
script other/gfortran 'exit 1'
echo 'int main(void) { return 0; }' >empty.c
echo '      END' >empty.f

for pair in 'nxcc empty.c gcc' 'nxf77 empty.f gfortran'; do
    read -r command source compiler <<<"$pair"
    run 0 env PATH="$WORK/other:$PATH" "copy/bin/$command" -c "$source"

    script "system-$compiler" 'echo 99.1.0'
    run 1 "copy/bin/$command" -c "$source"
    has err "^$command: .*system-$compiler is GCC 99.1.0, and nxcube was built for GCC $version; rebuild"
    holds "$(wc -l <err) == 1"

    rm "system-$compiler"
    run 1 "copy/bin/$command" -c "$source"
    has err "^$command: cannot run .*system-$compiler.*; rebuild"
    holds "$(wc -l <err) == 1"
done

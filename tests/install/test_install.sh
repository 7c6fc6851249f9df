# make install and uninstall, the pkg-config file and the man pages.
. "$(dirname "$0")/../lib.sh"
cp -r "$HERE/programs" .

CALLERS_PATH=$PATH
in_tree() {
    PATH=$CALLERS_PATH run "$1" make -C "$ROOT" "${@:2}"
}

# A staged installation lies wholly under DESTDIR, beside what was there, and all may read it.
prefix="/opt/it's, an odd place"
staged="$WORK/the stage$prefix"
mkdir -p "$staged/bin" "$staged/share/man"
touch "$staged/bin/other"
find 'the stage' | sort >before
(umask 077 && in_tree 0 install PREFIX="$prefix" DESTDIR="$WORK/the stage")
[ ! -e "$prefix" ] || fail "DESTDIR was ignored"
find "$staged" -mindepth 1 -newer before ! -perm -o=r >private
is private </dev/null
cmp "$ROOT/LICENSE" "$staged/share/doc/nxcube/LICENSE"
cmp "$ROOT/docs/installing.md" "$staged/share/doc/nxcube/docs/installing.md"

# It works from wherever it is moved to.
mv "$staged" 'moved, here'
home=$WORK/'moved, here'
PATH=$home/bin:/usr/bin:/bin
nxcc -o by-nxcc programs/sum.c
run 0 nxrun -n 4 ./by-nxcc
has out '^sum 6$'
holds "$(sed -n 's/^seconds //p' out) > 0.001"
mv out expected
nxc++ -o by-nxc++ programs/sum.cc
run 0 nxrun -n 4 ./by-nxc++
is out <<<'sum 6'
if [ -e "$ROOT/build/lib/nxcube/32/libnx.so" ]; then
    "$(nxcc -m32 --period-tools)/icc" -o narrow programs/sum.c
    run 0 nxrun -n 4 ./narrow
    has out '^bits 32$'
fi

# Plain gcc with pkg-config's flags, before the source or after it, meters as nxcc does.
mv "$home" plain
export PKG_CONFIG_PATH=$WORK/plain/lib/pkgconfig
flags=$(pkg-config --cflags --libs nxcube)
for line in "$flags programs/sum.c" "programs/sum.c $flags"; do
    # shellcheck disable=SC2046,SC2086
    $(pkg-config --variable=cc nxcube) -o by-gcc $line
    run 0 plain/bin/nxrun -n 4 ./by-gcc
    is out <expected
done
mv plain "$home"

# Each page has every long option of its command.
for command in nxcc nxc++ nxf77 nxdc nxrun nxlab 'nxlab gossip' 'nxlab replay jacobi'; do
    groff -man -Tascii -P-cbu -rLL=2000n "$home/share/man/man1/${command// /-}.1" >page
    has page "^ *${command//+/[+]} .*OPTION"
    for option in $($command --help | grep -oE -- '--[a-z][a-z-]+'); do
        has page "$option"
    done
done

# Installing again drops what only the earlier installation had. Uninstalling leaves the rest.
mv "$home" "$staged"
touch "$staged/lib/nxcube/retired"
sed -i '1i lib/nxcube/retired' "$staged/lib/nxcube/installed"
in_tree 0 install PREFIX="$staged"
[ ! -e "$staged/lib/nxcube/retired" ] || fail "a file of the earlier installation is left"
in_tree 0 uninstall PREFIX="$prefix" DESTDIR="$WORK/the stage"
find 'the stage' | sort | is before

in_tree 2 uninstall PREFIX="$staged"
has err 'not installed in'
in_tree 2 install PREFIX="$WORK/before/below"
has err 'Cannot write in'
in_tree 2 install PREFIX=build
has err 'where nxcube is built'

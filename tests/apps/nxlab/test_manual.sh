# The programs in the manual work as it says, with only the installed files.
source "$(dirname "$0")/../../lib.sh"
mkdir -p "my prefix/lib"
cp -r "$ROOT/build/bin" "my prefix"
cp -r "$ROOT/build/lib/nxcube" "my prefix/lib"
PATH="$PWD/my prefix/bin:$PATH"

# program_in PAGE [NUMBER]: one of its blocks of C.
program_in() {
    awk -v wanted="${2:-1}" '/^```/ { inside = $0 == "```c" && ++count == wanted; next } inside' "$ROOT/docs/$1"
}

program_in strategies.md >groups.c
program_in strategies.md 2 >finish.c
run 0 nxlab gossip --strategy-file groups.c --strategy-file finish.c --param d=2,4 \
    --strategies exchange --nodes 6,16 --bytes 16 --out study
has out '^groups:d=2 +16 .*(wins|ties)'
has out '^finish:d=4 +16 +16 +[0-9.]+ [mu]s'
has out '^groups:d=2 +6 .*does not apply'
has study/ratio-by-d-16-16.svg 'time of exchange'

program_in experiments.md >pi.c
nxcc -O2 -o pi pi.c
run 0 nxlab sweep --nodes 1,4 --vary steps=100000 --value elapsed --out study -- ./pi '{steps}'
has out '^ +4 +100000 .* (3\.99|4\.00) +1\.00 '
has study/speedup.svg 'steps = 100000'

# The programs in the manual work as it says, with only the installed files.
source "$(dirname "$0")/../../lib.sh"
mkdir -p "my prefix/lib"
cp -r "$ROOT/build/bin" "my prefix"
cp -r "$ROOT/build/lib/nxcube" "my prefix/lib"
PATH="$PWD/my prefix/bin:$PATH"

# program_in PAGE: its C code.
program_in() {
    sed -n '/^```c$/,/^```$/{/^```/!p}' "$ROOT/docs/$1"
}

program_in gossip.md >fours.c
run 0 nxlab gossip --strategy-file fours.c --strategies exchange,forced --nodes 6,8,64 --bytes 16
has out '^fours +64 .*wins'
has out '^fours +8 +16 +[0-9]+ us'
has out '^fours +6 .*does not apply'

program_in experiments.md >pi.c
nxcc -O2 -o pi pi.c
run 0 nxlab sweep --nodes 1,4 --vary steps=100000 --value elapsed --out study -- ./pi '{steps}'
has out '^ +4 +100000 .* (3\.99|4\.00) +1\.00 '
has study/speedup.svg 'steps = 100000'

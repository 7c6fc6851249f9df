# A -m32 program is packed beside a 32-bit engine, which gives what the 64-bit one does.
source "$(dirname "$0")/../../lib.sh"
nxcc -m32 --period-tools >/dev/null 2>&1 || skip "the 32-bit builds, which need 'make m32'"

build narrow -D_GNU_SOURCE -host && mv narrow host64
build narrow -D_GNU_SOURCE -host -m32 && mv narrow host32
build narrow -D_GNU_SOURCE && mv narrow wide
build narrow -D_GNU_SOURCE -m32

# hosted FIRST LAST NXRUN_ARGUMENTS...: what the first and the last node say of themselves.
hosted() {
    run 0 nxrun "${@:3}"
    has out "^0: $1\$"
    has out "^[1-9][0-9]*: $2\$"
}
hosted '32 in nxrun32' '32 in nxrun32' narrow
lacks err note
hosted '32 in nxboard' '32 in nxboard' --boards 2 narrow
hosted '32 in nxrun32' '32 in nxrun32' -n 2 --load 0:narrow --load 1:narrow
hosted '32 in nxboard' '64 in nxrun' -n 2 --load 0:narrow --load 1:wide
hosted '32 in nxrun32' '32 in nxrun32' host32 4 narrow
hosted '64 in nxboard' '64 in nxboard' host32 4 wide
hosted '32 in nxboard' '32 in nxboard' host64 4 narrow
NXCUBE_SESSION=$WORK/session run 0 ./host32 4 narrow
has out '^3: 32 in nxrun32$'

# More messages than 32 bits can address are left to the 64-bit engine.
hosted '32 in nxboard' '32 in nxboard' --pending 0 narrow

# A pipe is read once, by the engine that makes the run.
hosted '32 in nxrun32' '32 in nxrun32' -m <(nxrun -m ipsc2 --show-profile) narrow
has err 'nodes of ipsc2'

for format in json paje; do
    for layout in --boards=1 --pending=0 --isolate; do
        run 0 nxrun -n 7 --seed 5 --set beta=0.37us $layout --stats stats --trace trace.$format \
            narrow mixture
        cat out err stats trace.$format >all$layout
        cmp all--boards=1 all$layout || fail "$layout changes a result"
    done
done
has out ' at 20000\.00'

for network in 'delta --set link_beta=0.37us' 'ncube2 --set topology=ring' \
    'ipsc860 --set topology=torus --set switching=store_and_forward'; do
    for layout in --boards=1 --pending=0; do
        run 0 nxrun -n 10 -m $network $layout --stats stats --trace trace.json narrow mixture
        cat out err stats trace.json >all$layout
    done
    cmp all--boards=1 all--pending=0 || fail "the two engines differ on $network"
done

for layout in --boards=1 --pending=0; do
    run 0 nxrun -n 3 --uncertainty 4 $layout --stats stats narrow mixture
    cat out err stats >all$layout
done
cmp all--boards=1 all--pending=0 || fail 'the two engines draw different machines'

run 0 nxlab sweep --nodes 2,4 --out study -- ./narrow
has out '^ +4 '

echo A >input
truncate -s 5G input
run 0 nxrun -n 1 narrow input <input
is out <<<"65 $((5 << 30))"

# 128 nodes keep the usual stack, which holds 12 MB. More get less, even when a host chooses them.
run 0 nxrun -n 128 narrow deep
run 1 nxrun -n 256 narrow deep
has err 'node 0 overflowed the stack of 8 MB'
hosted '32 in nxrun32' '32 in nxrun32' host32 512 narrow
lacks err note

# Stacks that the user has sized are spread over boards.
run 0 nxrun -n 256 --stack 16M narrow deep
has err '^nxrun: note: narrow is a 32-bit program, and its nodes need the addresses of 2 boards$'
hosted '32 in nxboard' '32 in nxboard' --stack 1G host32 8 narrow
has err 'the addresses of 4 boards'

# What period C programs do, at each width, packed and isolated.
source "$(dirname "$0")/lib.sh"

for width in $WIDTHS; do
    for level in -O0 -O2; do
        run 0 nxcc $width $level -o bare bare.c
        is err </dev/null
        gives 0 -n 4 ./bare <<<'got 1, total 10, clock sane'

        rm -f libown.a
        nxcc $width $level -c own.c
        ar rc libown.a own.o
        run 0 nxcc $width $level -o habits habits.c libown.a
        is err </dev/null
        gives 0 -n 2 ./habits <<'END'
ints -1 -3 -5, longs -1 -3 -5
varargs 55 too
errno No such file or directory
Literal on 2 nodes
huge 1, rename 6
ticks 1 70
header 11 2.5
own 21 22 23 24
extern, then static
implicit, then static
END
    done

    nxcc $width -O2 -o traffic traffic.c
    gives 0 -n 2 ./traffic swap <<<'swapped b 200000'
    gives 0 -n 2 ./traffic spin <spin.expected
    gives 0 -n 2 ./traffic oddities <<'END'
underscore -1 1 0
force 5000
mask 2
empty 7 0
END
    gives 0 -n 4 ./traffic leave <leave.expected
    echo 12 34 >in
    gives 0 -n 2 ./traffic ask <ask.expected

    in_every_layout 0 -n 2 ./traffic serve
    holds "$(head -n 1 out) > 150 && $(head -n 1 out) < 300"

    nxcc $width -O2 -o process process.c
    gives 0 -n 2 ./process <<<$'from0\nfrom1'
    gives 1 -n 2 ./process abort <<<'giving up'

    nxcc $width -w -o system system.c
    gives 0 -n 2 ./system <<<$'1000 1 0.33333333333333331 1 0\n2000 1 0.33333333333333338 1 0'
    ran_packed -n 2 ./system
    run 1 nxrun -n 1 ./system trap
    has err 'SIGFPE.*system.c:24'

    nxcc $width -o defaults defaults.c
    gives 1 -n 1 ./defaults <<<'1 1'
    has err 'node 0 crashed.*SIGSEGV.*defaults.c:12'
done

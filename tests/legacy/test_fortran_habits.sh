# What period Fortran programs do, at each width, packed and isolated.
source "$(dirname "$0")/lib.sh"

mkdir room0 room1
echo here0 >room0/note
echo here1 >room1/note
for width in $WIDTHS; do
    run 0 nxf77 $width -O2 -o habits habits.f
    is err </dev/null
    gives 0 -n 2 ./habits dialect <<<'common 1 2.5 3 ranks 4.5 5 kept 2 bits 13  9  4'
    ran_packed -n 2 ./habits dialect
    gives 0 -n 1 ./habits clocks <<<' 100 100 100 100 100 100 100 100 100'
    gives 0 -n 2 ./habits swap <<<'1.0 200000'
    gives 0 -n 2 ./habits spin <spin.expected
    gives 0 -n 2 ./habits oddities <<<$'force 5000\nmask 2\nempty 7 0'
    gives 0 -n 2 ./habits chatter <<<$' 1 2 3\nheard 4 4 1'
    gives 0 -n 4 ./habits leave <leave.expected
    echo 12 34 >in
    gives 0 -n 2 ./habits ask <ask.expected

    gives 0 -n 1 ./habits counter <<<$' 1\n 2\n 3\n 4'
    in_every_layout 0 -n 2 ./habits serve
    holds "$(head -n 1 out) > 150 && $(head -n 1 out) < 300"

    gives 1 -n 2 ./habits fail <<<$'before 0\nbefore 1'
    has err "Cannot open file 'absent'"

    for layout in '' --isolate; do
        rm -f part? log?
        run 0 nxrun $layout -n 3 ./habits units
        cat log1 log2 >>out
        is out <<<$'part0    101\npart1    102\npart2    100'
    done

    in_every_layout 0 -n 4 ./habits random
    has out '^ T T T$'

    run 0 nxf77 $width -o process process.f
    is err </dev/null
    gives 0 -n 2 ./process <<<'here1    4 0.5'
    gives 1 -n 2 ./process abort <<<'giving up'
done

# A process has only 1,024 thread keys, and libgfortran takes two each time that it starts.
nxf77 -o habits habits.f
run 0 nxrun -n 600 ./habits random
has out '^ T T T$'

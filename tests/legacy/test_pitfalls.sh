# What users of other simulators report, in C and Fortran. tests/apps/nxrun has the faults that do
# not depend on the language: orphans, traces and repeatability.
source "$(dirname "$0")/lib.sh"

for width in $WIDTHS; do
    build_at $width pitfalls
    nxf77 $width -O2 -o fortran pitfalls.f
    gives 0 -n 1 ./pitfalls clocks <<<'100 100 100 100 100 100'
    for program in ./pitfalls ./fortran; do
        gives 4 -n 2 --time-limit 1 $program hopeless_poll </dev/null
        gives 0 -n 2 $program long_computation <<<'1.0 T'
        gives 0 -n 2 $program order <<<$'100000\n4'

        gives 3 -n 3 $program strand </dev/null
        has err 'nodes 0, 2 +gsync, at pitfalls.[cf]:[0-9]+'
        has err 'node 1 +had exited'

        gives 1 -n 2 $program crash <<<$'begun 0\nbegun 1'
        has err 'node 1 crashed: .*SIGSEGV.* at pitfalls.[cf]:[0-9]+'

        gives 1 -n 2 --stack 1M $program overflow </dev/null
        has err 'node 1 overflowed the stack of 1 MB'

        gives 0 -n 2 $program memory </dev/null
        has err "warning: node 1 used more memory than the real node's 16 MB"
        lacks err 'node(s)? 0.* memory'
    done
done

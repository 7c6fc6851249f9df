#!/usr/bin/env bash
# The library as a user links it.
source "$(dirname "$0")/../../lib.sh"
build caller -lgauss_jordan -ladaptive

run 0 nxrun -n 3 ./caller 2
is out <<'END'
3 2 1
2 4 2
1 2 3
END
for block in 0 4; do
    run 0 nxrun -n 3 ./caller $block
    has out "^block $block does not suit order 3"
done

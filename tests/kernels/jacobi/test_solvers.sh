#!/usr/bin/env bash
# The solvers, through their installed header, on every shape of matrix and cube.
source "$(dirname "$0")/../../lib.sh"

build jacobi_cases -ljacobi -lgossip -lmatrix
for cube in '1 gcolx' '2 exchange' '3 ring' '4 overlap' '4 pipelined' '5 bruck' '8 forced' '13 gcolx'; do
    read -r nodes strategy <<<"$cube"
    run 0 nxrun -n "$nodes" --set pool=0 ./jacobi_cases "$strategy"
    is out <<<'144 solved'
done

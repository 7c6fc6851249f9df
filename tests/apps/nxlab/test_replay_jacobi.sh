#!/usr/bin/env bash
# nxlab replay jacobi, on small matrices.
source "$(dirname "$0")/../../lib.sh"

seconds() {
    nxrun --quiet "$@" | awk '/^solver seconds/ { print $3 }'
}

run 0 nxlab replay jacobi --orders 16,32 --nodes 1,2,4 --out 'the replay'
cd 'the replay'
for figure in 7 8 9 10 11; do
    has figure-$figure.svg '</svg>'
    has index.html "figure-$figure.svg"
done
has figure-7.csv 'stand-in'
has claims.csv '^claim,published,measured,verdict'
has claims.csv '^overlap gains 6% of total time,.*,not tested'
has claims.csv '^efficiency falls with P \(beta = 0.8 us\),.*,reproduced'

# The figures' numbers are those of the program itself, which prints whole microseconds.
plain=$(seconds -n 4 jacobi --random 32 --gossip exchange)
overlapped=$(seconds -n 4 jacobi --random 32 --gossip pipelined)
sequential=$(seconds -n 1 jacobi --random 32 --sequential)
IFS=, read -r _ share gain _ speed_up _ < <(grep '^the profile' causes.csv)
near "$gain" "100 * ($plain - $overlapped) / $plain" 1e-3
near "$speed_up" "$sequential / $overlapped" 1e-4
near "$(awk -F, '/^fitted: speed/ { print $2 }' causes.csv)" '100 * 6 / 35' 0.25
holds "$share > 25"
sweeps=$(nxrun --quiet -n 4 jacobi --random 32 --threshold 1e-4 | awk '/^converged/ { print $3 }')
has thresholds.csv "^1e-04,32,$sweeps,"

# Verdicts follow the machine: slow rows and free messages put the speed-up above P/2.
has claims.csv '^speed-up starts above P/2,.*,not reproduced'
run 0 nxlab replay jacobi --orders 16 --nodes 2 --csv --set speed=0.01 --set blas1_strided_startup=0us \
    --set blas1_rate=0.1Mflops
has out '^speed-up starts above P/2,.*,reproduced'

# No rate that a profile allows would make communication a sixth of this.
run 0 nxlab replay jacobi --orders 8 --nodes 64
has out 'fitted: blas1_strided_rate=0.001Mflops'

run 2 nxlab replay jacobi --nodes 6
has err 'powers of two'

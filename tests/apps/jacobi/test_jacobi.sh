#!/usr/bin/env bash
# The bundled program `jacobi`, as a user runs it.
source "$(dirname "$0")/../../lib.sh"

# gap FILE FILE: the largest difference between two lists, over the largest magnitude.
gap() {
    [ "$(wc -l <"$1")" = "$(wc -l <"$2")" ] || fail "$1 and $2 differ in length"
    ! grep -vE '^ *-?[0-9.]+([eE][-+]?[0-9]+)? *$' "$1" "$2" >&2 || fail "that is not a number"
    paste "$1" "$2" | awk 'function abs(x) { return x < 0 ? -x : x }
        abs($1 - $2) > gap { gap = abs($1 - $2) } abs($2) > top { top = abs($2) }
        END { print gap / top }'
}

seconds() {
    run 0 nxrun -n 8 jacobi --random 128 "$@"
    awk '/^solver seconds/ { print $3 }' out
}

# refused PATTERN ARGUMENTS...: one line from the whole cube, and status 2.
refused() {
    run 2 nxrun --quiet -n 6 jacobi "${@:2}"
    has err "^jacobi: .*$1"
    [ "$(wc -l <err)" = 1 ] || fail "more than one line: $(cat err)"
}

# The second difference matrix has the eigenvalues 2 - 2 cos(k pi / (n + 1)).
awk 'BEGIN { print "%%MatrixMarket matrix coordinate integer symmetric\n25 25 49"
    for (i = 1; i <= 25; i++) { print i, i, 2; if (i > 1) print i, i - 1, -1 } }' >chain.mtx
awk 'BEGIN { for (k = 1; k <= 25; k++) printf "%.17g\n", 2 - 2 * cos(k * atan2(0, -1) / 26) }' >exact
touch values vectors.mtx # to replace a file takes other work than to make one
in_every_layout 0 -n 4 jacobi --matrix chain.mtx --eigenvalues values --eigenvectors vectors.mtx
has out '^converged after'
holds "$(gap values exact) < 1e-14"
near "$(sed -n 3p vectors.mtx)" 'sqrt(2 / 26) * sin(atan2(0, -1) / 26)' 1e-12

# After one sweep the norm's error is what the diagonal lacks of 25 fours and 48 ones.
run 1 nxrun -n 4 jacobi --matrix chain.mtx --max-sweeps 1 --eigenvalues rough
near "$(awk '/^relative norm error/ { print $4 }' out)" \
    "1 - sqrt($(awk '{ sum += $1 * $1 } END { print sum }' rough) / 148)" 0.05

run 0 nxrun -n 32 jacobi --matrix - --eigenvalues /dev/stdout <chain.mtx
holds "$(gap out exact) < 1e-14"
run 0 nxrun -n 2 jacobi --matrix chain.mtx --sequential --eigenvalues -
holds "$(gap out exact) < 1e-14"

for strategy in gcolx exchange overlap pipelined forced ring bidirectional bruck direct naive tree rotated \
    radix:k=8 farthest hybrid auto; do
    run 0 nxrun -n 8 --set pool=0 jacobi --matrix chain.mtx --gossip $strategy --performed-after 3 \
        --eigenvalues -
    is out <values
done

nxcc -O2 -o my-jacobi "$HERE/programs/jacobi_strategy.c" -ljacobi_main
run 0 nxrun -n 3 ./my-jacobi --matrix chain.mtx --gossip broadcasts --eigenvalues -
is out <values

for switches in '' '--gossip forced --symmetric --overlap-shuffle --performed-after 2'; do
    # shellcheck disable=SC2086
    run 0 nxrun -n 8 --explore 2 jacobi --matrix chain.mtx --eigenvectors explored.mtx $switches
done

plain=$(seconds --gossip exchange)
overlapped=$(seconds --gossip overlap)
holds "$overlapped < $plain"
for switch in --overlap-shuffle --symmetric '--performed-after 8'; do
    # shellcheck disable=SC2086
    holds "$(seconds --gossip overlap $switch) < $overlapped"
done

run 1 nxrun -n 2 jacobi --random 20 --max-sweeps 2
has out '^NOT converged after 2 sweeps'
run 0 nxrun jacobi --matrix chain.mtx --threshold 0.6
has out '^converged after 0 sweeps'
run 0 nxrun jacobi --help
[ "$(grep -c '^Usage' out)" = 1 ] || fail "--help is not printed once"

cp values before
head -n 20 chain.mtx >cut.mtx
refused 'cut.mtx:20: the file ends' --matrix cut.mtx --eigenvalues values
is values <before
refused 'cannot open absent.mtx' --matrix absent.mtx
refused 'cannot write absent/values' --random 4 --eigenvalues absent/values
refused 'would replace chain.mtx' --matrix chain.mtx --eigenvectors ./chain.mtx
refused 'would replace both' --random 4 --eigenvalues both --eigenvectors ./both
refused 'either --matrix' --seed 2
refused "--random is '1e9'; give a whole number" --random 1e9
refused "--threshold is 'nan'" --random 4 --threshold nan
refused '--matrix needs a value' --matrix
refused "option '--bogus'" --bogus
refused "'stray' belongs to no option" --random 4 stray
refused 'give one of gcolx' --random 4 --gossip rumour
refused 'does not apply to 6 nodes' --random 4 --gossip exchange
refused 'belong to the parallel solver' --random 4 --sequential --symmetric
run 1 nxrun jacobi --random 4 --eigenvalues /dev/full
has err 'cannot write /dev/full: No space'

if have_shared matrices/494_bus.mtx; then
    run 0 nxrun -n 32 jacobi --matrix "$SHARED/matrices/494_bus.mtx" --eigenvalues -
    holds "$(gap out "$SHARED/matrices/494_bus.eig") < 1e-11"
fi

#!/usr/bin/env bash
# Whatever happens to the nodes, invert gives the same bits and repeats no more than it must.
# SCHEDULES says how many seeded schedules to try.
source "$(dirname "$0")/../../lib.sh"
source "$ROOT/tests/kernels/adaptive/log.sh"

PROBLEM=(invert --random 60 --block 18 --log --inverse x.mtx)
NEEDED=$((2 * 60 ** 3))
run 0 nxrun -n 5 "${PROBLEM[@]}"
mv x.mtx calm.mtx
holds "$(logged_operations) == $NEEDED"
start=$(reported started)
seconds=$(reported seconds)

# moment SHARE: a time that far through the undisturbed run.
moment() {
    awk "BEGIN { print $start + $1 * $seconds }"
}

# same_inverse NXRUN_OPTIONS...: with the events in the file `script`.
same_inverse() {
    rm -f x.mtx
    run 0 nxrun -n 5 --faults script "$@"
    cmp -s x.mtx calm.mtx || fail "another inverse, with:"$'\n'"$(head -n 20 script)"
}

# Odd seeds have reclaims alone, and even seeds crashes too.
duration=$(moment 2)
machines=(ipsc860 ipsc860 ideal ideal)
schedules=${SCHEDULES:-40}
for seed in $(seq "$schedules"); do
    mtbf=$((seed % 2 ? 0 : 20))ms
    nxlab events -n 5 --duration "$duration" --idle 70% --mtbf $mtbf --seed "$seed" >script
    same_inverse -m "${machines[seed % 4]}" "${PROBLEM[@]}"
    read -r folded redone < <(awk '/^folded/ { n = $2 } /^redone/ { print n, $2 }' out)
    folds=$((${folds:-0} + folded))
    losses=$((${losses:-0} + redone))
    if ((redone == 0)); then
        (($(logged_operations) == NEEDED)) || fail "seed $seed repeated work without a crash"
    else
        (($(repeated_units) <= redone && redone <= $(grep -c crash script))) ||
            fail "seed $seed repeated more than a unit for each crash"
    fi
done
echo "$schedules schedules gave one inverse, with $folds folds and $losses units redone"
holds "$folds > $schedules / 2 && $losses > $schedules / 2"

# Every worker leaves, and one returns an hour later; or none does.
printf 'at %s reclaim 1-3\nat %s crash 4\n' "$(moment 0.4)" "$(moment 0.4)" >script
run 1 nxrun -n 5 --faults script "${PROBLEM[@]}" --inverse none.mtx
has err '^invert: every worker had left by .* none came back'
[ ! -e none.mtx ] || fail 'an unfinished run wrote an inverse'
echo 'at 1h available 2' >>script
same_inverse "${PROBLEM[@]}"

# A run that is killed, even while it writes a checkpoint, resumes from the last whole one.
SAVING=("${PROBLEM[@]}" --checkpoint saved --checkpoint-every 0.01)
: >script
for share in 0.6 0.65 0.7 0.75 0.8 0.85 0.9; do
    rm -f saved
    run 4 nxrun -n 5 --time-limit "$(moment $share)" "${SAVING[@]}"
    same_inverse "${SAVING[@]}"
    holds "$(reported restored) > 0 && $(reported restored) + $(logged_operations) == $NEEDED"
done

# The server crashes and comes back, having missed what happened to its workers.
rm saved
printf 'at %s crash 0\nat %s crash 1\nat %s reclaim 2\nat %s available 0\n' "$(moment 0.7)" \
    "$(moment 0.8)" "$(moment 0.8)" "$(moment 0.9)" >script
same_inverse "${SAVING[@]}"
holds "$(reported restored) > 0"

head -c 1000 saved >short
run 2 nxrun -n 5 "${PROBLEM[@]}" --checkpoint short
has err '^invert: short is damaged or cut short'

# nxrun itself is killed, as soon as there is a checkpoint. It cannot finish first, because it
# cannot print its log into a pipe that nobody reads.
LARGER=(invert --random 200 --block 10 --checkpoint killed)
mkfifo unread
exec 3<>unread
nxrun -n 5 "${LARGER[@]}" --checkpoint-every 0.1 --log >unread 2>err &
until [ -e killed ] || ! kill -0 $!; do sleep 0.02; done
kill -9 $!
wait $! 2>/dev/null || true
run 0 nxrun -n 3 "${LARGER[@]}" --inverse x.mtx
holds "$(reported restored) > 0 && $(reported restored) + $(reported operations) == 2 * 200 ^ 3"
run 0 nxrun -n 1 invert --random 200 --block 10 --inverse calm.mtx
cmp x.mtx calm.mtx

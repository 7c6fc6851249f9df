#!/usr/bin/env bash
# The library as a user links it, and the bundled collatz.
source "$(dirname "$0")/../../lib.sh"
source "$HERE/log.sh"
build sum -ladaptive
SUM="^sum $((399 * 400 / 2)),"

run 0 nxrun -n 1 ./sum
has out "$SUM"

# A folded unit goes on elsewhere from the next step, and the reclaimed node does no more.
with 0 'at 5ms reclaim 1' -n 3 ./sum
has out "$SUM folded 1, redone 0"
last=$(grep -c '^node 1 did' out)
holds "$last >= 3 && $last <= 6 && $(logged_operations) == 400"
has out "^node 2 did unit $(awk '/^node 1 did/ { print $5; exit }' out) step $last:"

# A crash loses the steps of one unit. The node works again once it is back.
with 0 'at 15ms crash 1; at 50ms available 1' -n 3 ./sum
has out "$SUM folded 0, redone 1"
holds "$(repeated_units) == 1 && $(logged_operations) < 410 && $(grep -c '^node 1 did' out) > 100"

# A late result: the first leaves at about 11 ms, and is overtaken by the news of the crash.
with 0 'delay type 999998003 from 1 by 20ms; at 15ms crash 1' -n 3 ./sum
has out "$SUM folded 0, redone 1, ignored 1$"

# Repeated results, and messages out of order.
run 0 nxrun -n 4 ./sum twice
has out "$SUM folded 0, redone 0, ignored (39|40)$"
for seed in 1 2 3 4 5; do
    with 0 'reorder by 0..30ms; at 40ms crash 1; at 41ms available 1; at 60ms reclaim 2-3
        at 61ms available 2-3; at 90ms crash 3; at 90ms available 3' -n 4 --seed $seed ./sum twice
    has out "$SUM"
done

# A node that restarts at any moment near the end must not be left waiting.
run 0 nxrun -n 4 --stats stats.json ./sum
end=$(grep -oE '"virtual_seconds": *[0-9.e-]+' stats.json | grep -oE '[0-9.e-]+$')
for before in 0.00005 0.0002 0.0005 0.001 0.0011 0.0012 0.0013 0.0015; do
    with 0 "at $(awk "BEGIN { print $end - 0.0015 }") crash 1
        at $(awk "BEGIN { print $end - $before }") available 1" -n 4 --time-limit 1 ./sum
    has out "$SUM"
done

# Nor must one that restarts when the server has finished, while another node still runs.
for back in 0.0002 0.001 0.02; do
    printf 'at 1ms crash 1\nat %s available 1\ndelay type 999998004 to 2 by 300ms\n' \
        "$(evaluate "0.215 + $back")" >script
    in_every_layout 0 -n 4 --faults script --stats stats.json ./sum
    has out "$SUM"
    lacks err warning
    holds "$(jq .virtual_seconds stats.json) < 0.6"
done

# A worker waits for a server that is down. If that is for good, the run has failed.
with 0 'at 1ms crash 0-1; at 2ms available 1; at 100000 available 0' -n 3 ./sum
has out "$SUM"
with 3 'at 1ms crash 0-1; at 2ms available 1' -n 3 ./sum

# Below 10,000 the longest chain is known to be that of 6,171.
LONGEST='^longest +6171 starts a chain of 262 terms'
echo 'at 10ms reclaim 1
at 20ms crash 2
at 30ms available 1-2' >script
in_every_layout 0 -n 4 --faults script collatz --up-to 10000
has out "$LONGEST"
operations=$(reported operations)

# Every worker leaves. One returns; or none does, and the checkpoint carries the work to a new run.
with 0 'at 10ms reclaim 1-2; at 10ms crash 3; at 3600 available 3' -n 4 collatz --up-to 10000
has out "$LONGEST"
holds "$(reported seconds) > 3600"
with 1 'at 20ms reclaim 1-2; at 20ms crash 3' -n 4 collatz --up-to 10000 --checkpoint saved
has err 'collatz: every worker had left by 0.02[0-9] s and none came back within 86400 s.*saved'
lacks out longest
run 0 nxrun -n 2 collatz --up-to 10000 --checkpoint saved
has out "$LONGEST"
holds "$(reported restored) > 0 && $(reported restored) + $(reported operations) == $operations"

# A kill while a checkpoint is written leaves no draft. The disk is slow, so most of these are.
mkdir cfs
for limit in 0.1 0.2 0.3 0.4; do
    run 4 nxrun -n 4 --cfs cfs --set file_call_time=30ms --time-limit $limit collatz \
        --checkpoint /cfs/saved --checkpoint-every 0.01
    ls cfs >names
    lacks names part
done
has names '^saved$'

# The drafts of runs that were killed go, and nothing else does.
for layout in --boards=1 --isolate; do
    touch saved.part0 saved.part1 saved.partial
    run 0 nxrun -n 2 $layout collatz --up-to 10000 --checkpoint saved
    echo saved* >names
    is names <<<'saved saved.partial'
done

# A file that is not this run's checkpoint is left as it is.
cp saved before
run 2 nxrun -n 4 collatz --up-to 9999 --checkpoint saved
is err <<<"collatz: saved is the checkpoint of another program, input or block size; name \
another file, or remove it to start anew"
cmp saved before
run 2 nxrun -n 4 collatz --checkpoint missing/saved
has err 'cannot keep a checkpoint in missing/saved'

#!/usr/bin/env bash
# What docs/faults.md says of --faults and --seed, seen from inside a program.
source "$(dirname "$0")/../lib.sh"
build stream
build events
build sum

# stream SCRIPT [OPTIONS]
stream() {
    printf '%b\n' "$1" >faults
    run 0 nxrun -n 2 --faults faults "${@:2}" ./stream ${bytes-}
    read -r received overtaken first last work0 work1 <out
}

stream ''
holds "$received == 100 && $overtaken == 0 && $work0 == $work1"
plain_first=$first plain_work=$work0
cp out plain
stream 'drop from 1\ndrop type 3-9\ndelay to 0 by 1s\nreorder by 1s chance 0'
is out <plain

stream 'delay type 1 by 30ms\ndelay type 1 from 0 to 1 by 20ms'
near "$first - $plain_first" 0.05 0.01
holds "$last > $first"
stream 'reorder type 1 by 50ms'
holds "$last < 0.05 && $received == 100"
stream 'delay type 1 by 0..50ms'
holds "$received == 100 && $overtaken == 0"
stream 'reorder type 1 by 0..50ms'
holds "$received == 100 && $overtaken > 50"
stream 'drop type 1'
holds "$received == 0"
stream 'drop type 1 chance 30%' --stats stats
holds "$received > 50 && $received < 90"
has stats "\"dropped\": *$((100 - received))\\b"
stream 'slow 1 by 2.5'
near "$work1 / $work0" 2.5 0.001

# A long message's sender waits for its handshake, and a lost one needs no room at its receiver.
bytes=400 stream 'delay type 1 by 2ms'
holds "$received == 100 && $overtaken == 0 && $last > 0.2"
bytes=400 stream 'drop type 1 chance 30%' --set pool=0
holds "$received > 50 && $received < 90"

# A rule takes each copy of a broadcast by itself, and never a global operation's message.
echo 'drop' >faults
run 0 nxrun -n 4 --faults faults ./sum
is out <<<'sum 6, and 0 heard the broadcast'
for deaf in 1 2 3; do
    echo "drop to $deaf" >faults
    run 0 nxrun -n 4 --faults faults ./sum
    is out <<<'sum 6, and 2 heard the broadcast'
done

# A deadlock's report tells of the losses that may have caused it.
echo 'drop type 1 from 1' >faults
run 3 nxrun -n 2 --faults faults coupled --diameter 1
has err '^nxrun: 1 message had been lost, to a fault'

stream '' --seed 1 --jitter 5ms
holds "$overtaken == 0 && $first > $plain_first && $first < $plain_first + 0.0051 && $work0 != $work1"
near "$work0" "$plain_work" 0.053
stream 'reorder type 1 by 0..5ms\ndrop type 1 chance 0.5' --seed 7
cp out seven
in_every_layout 0 -n 2 --faults faults --seed 7 ./stream
is out <seven
run 0 nxrun -n 2 --faults faults --seed 8 ./stream
! cmp -s out seven || fail "two seeds gave one run"

printf '%s\n' 'at 0.6 available 1-2' 'at 200ms reclaim 1' 'at 0.4s crash 2' >faults
in_every_layout 0 -n 3 --faults faults ./events
sort -s -k1,3 out >heard
is heard <<'END'
0.0 node 0: start 1
0.0 node 1: start 1
0.0 node 2: start 1
0.2 node 0: 1 reclaimed
0.2 node 1: 1 reclaimed
0.4 node 0: 2 crashed
0.6 node 0: 1 available
0.6 node 0: 2 available
0.6 node 1: 1 available
0.6 node 2: start 1
0.6 node 2: 2 available
END

printf 'slow 0 by 2\n\ndrop to 2\n' >faults
run 2 nxrun -n 2 --faults faults ./stream
is err <<<"nxrun: faults:3: node '2' is out of range; nodes run from 0 to 1"

#!/usr/bin/env bash
# What a scripted crash does to a node that is computing, and to its messages.
source "$(dirname "$0")/../../lib.sh"
build crashes

# A second crash changes nothing, and a node that has ended does not start again.
printf '%s\n' 'at 0.2 crash 1-2' 'at 0.3 crash 1' 'at 0.5 available 1-2' 'at 1000 crash 0' >script
for pool in 0 1MiB; do
    in_every_layout 0 -n 3 --set pool=$pool --faults script --stats stats.json ./crashes
    is out <<'END'
0.0 node 1 starts
0.1 node 2 ends
0.5 node 1 starts
its first message has type 3
and none follows
END
    # An event after the last node has ended does not lengthen the run.
    has stats.json '"virtual_seconds": *1\.5[0-9]*,'
done

#!/usr/bin/env bash
# The paper's largest overlapped run against its own virtual time, and the whole replay.
source "$(dirname "$0")/lib.sh"

seconds=$(wall 2 nxrun -n 32 --stats stats.json jacobi --random 512 --gossip overlap)
figure 'Jacobi, order 512 on 32 nodes: virtual time / wall time' \
    "$(jq .virtual_seconds stats.json) / $seconds" '>=' 20
figure 'nxlab replay jacobi: wall seconds' "$(wall 1 nxlab replay jacobi --out replay)" '<' 60

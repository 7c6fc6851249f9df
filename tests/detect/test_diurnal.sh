#!/usr/bin/env bash
# diurnal against the published output of SUNDIALS' cvDiurnal_kry, on its 10 x 10 mesh at 7200 s.
source "$(dirname "$0")/../lib.sh"

# The values move so little in two hours that one step of 7200 s is within 1%, so the bound is 0.1%.
matches_published() {
    while read -r point c1 c2; do
        near "$(awk -v p="$point" '$1 == p && $2 == p { print $3 }' out)" "$c1" 0.001
        near "$(awk -v p="$point" '$1 == p && $2 == p { print $4 }' out)" "$c2" 0.001
    done <<<$'0 1.047e4 2.527e11\n4 2.964e4 7.154e11\n9 1.119e4 2.700e11'
}

for nodes in 1 2 4; do
    for detector in practical theoretical centralized forwarded synchronous; do
        run 0 nxrun -n $nodes diurnal --grid 10 --step 30 --detector $detector
        matches_published
        has out '^rounds +240$'
        lacks err 'warning:|note:'
    done
done

# Lost and overtaken rows, a slow node, and long messages that wait at their sender.
printf '%s\n' 'drop type 1 chance 30%' 'reorder type 1-2 by 0..3ms' 'slow 1 by 3' >faults
run 0 nxrun -n 3 --faults faults --seed 5 --set pool=0 diurnal --delay 0.003 --tree chain
matches_published
has out '^false detections +0$'

in_every_layout 0 -n 4 --faults faults --seed 2 diurnal --end 90

run 2 nxrun -n 16 diurnal --grid 10
has err '16 nodes cannot share 10 rows'
run 2 nxrun -n 2 diurnal --detector psychic
has err 'give practical, theoretical'
echo 'drop type 2' >deaf
run 1 nxrun -n 2 --faults deaf diurnal --most-iterations 100
has err "the detector's message was lost"

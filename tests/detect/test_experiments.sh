#!/usr/bin/env bash
# A quick share of the seeded runs of docs/detection.md, and the replay at its smallest.
source "$(dirname "$0")/../lib.sh"

# cell PROTOCOL WAIT COLUMN
cell() {
    awk -F, -v protocol="$1" -v wait="$2" -v name="$3" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }
        $1 == protocol && $column["wait_seconds"] == wait { print $column[name] }' out
}

run 0 nxlab detect --csv --runs 40 --protocols practical --wait auto,0
has out '^protocol,runs,false_detections,mean_delay_seconds,messages,'
holds "$(cell practical auto runs) == 40 && $(cell practical auto false_detections) == 0"
holds "$(cell practical 0 false_detections) > 0"

run 0 nxlab detect --csv --runs 4 -n 6 --out results -- oscillate --rounds 3 --tree chain
for protocol in practical centralized forwarded; do
    holds "$(cell $protocol auto false_detections) == 0"
done
holds "$(cell synchronous '' false_detections) == 0 && $(cell theoretical '' false_detections) > 0"
holds "$(cell forwarded auto messages) > $(cell centralized auto messages)"
cmp out results/detectors.csv
has results/false-detections.svg theoretical

# Delayed data holds up the cancellations behind it, so the automatic wait must cover that too.
echo 'delay type 1 by 40ms chance 1%' >held
run 0 nxlab detect --csv --runs 2 --protocols centralized --faults held
holds "$(cell centralized auto mean_delay_seconds) > 0.04"

run 0 nxlab detect --csv --runs 3 -n 2 --protocols theoretical --quiet-iterations 1,30
holds "$(cell theoretical '' false_detections | head -n 1) > 0"
holds "$(cell theoretical '' false_detections | tail -n 1) == 0"

# On a ring of 8 the diameter is 7. The published rule is sound only if no node relapses.
run 0 nxlab detect --csv --runs 8 coupled
has out '^protocol,runs,false_detections,mean_delay_seconds,messages,hung,mean_delay_steps,'
has out '^window,8,0,[^,]+,[^,]+,0,7,'
has out '^published,8,0,[^,]*,[^,]*,[1-8],'
run 0 nxlab detect --csv --runs 4 --protocols published coupled --relapse-chance 0
has out '^published,4,0,[^,]+,[^,]+,0,7,'
lacks out window
run 2 nxlab detect --wait 0 coupled
has err 'have no --wait'

run 2 nxlab detect oscillate --wai=0
has err "give --wait before the program's name"
echo 'drop chance 1%' >lossy
run 2 nxlab detect --faults lossy
has err 'must arrive'
run 2 nxlab detect --wait soon
has err "wait: 'soon'"

run 0 nxlab replay detection --shrink 20 --runs 1 --step 7200 --out replay
has replay/claims.csv '^claim,published,measured,verdict'
has replay/claims.csv 'no detection is false.*,0 false,reproduced'
holds "$(wc -l <replay/times.csv) == 1 + 3 * 3 * 3"
# A lead must have its sign on both trees.
behind=$(awk -F, '$2 == "distant 400" && $4 == "decentralized" && $7 >= 1' replay/times.csv | wc -l)
verdict=$([ "$behind" = 0 ] && echo '(partly )?' || echo 'not ')
has replay/claims.csv "^distant 400: decentralized beats centralized,by 4\.9%,.*,${verdict}reproduced,4,"

#!/usr/bin/env bash
# The detectors and the judge, on histories whose right answers can be worked out on paper.
source "$(dirname "$0")/../lib.sh"
build scripted -ldetect
build trees -ldetect

# scripted NXRUN_OPTIONS ARGUMENTS...: sets wrong, delay and stop.
scripted() {
    run 0 nxrun --time-limit 2 $1 ./scripted "${@:2}"
    lacks err 'warning:|note:'
    read -r wrong delay stop <out
}

# All are quiet from 50 ms. The stop comes after that and the wait, and within a few iterations.
for nodes in 1 2 7; do
    for protocol in practical centralized forwarded; do
        scripted "-n $nodes" $protocol 0.02 .....q q ..q
        holds "$wrong == 0 && $stop > 0.07 && $delay > 0.02 && $delay < 0.03"
    done
    for protocol in theoretical synchronous; do
        scripted "-n $nodes" $protocol 0.02 .....q q ..q
        holds "$wrong == 0 && $stop > 0.05 && $delay < 0.01"
    done
done

# Node 3 is quiet from 10 to 20 ms and node 0 from 30 ms; they agree only from 200 ms. News from
# node 3 takes 15 ms, so its claim still stands at 30 ms.
late=(...q q q .q..................q)
echo 'delay from 3 by 15ms' >faults
for protocol in practical centralized forwarded; do
    scripted '-n 4 --faults faults' $protocol 0 "${late[@]}"
    holds "$wrong == 1 && $stop < 0.06"
    scripted '-n 4 --faults faults' $protocol 0.02 "${late[@]}"
    holds "$wrong == 0 && $stop > 0.22"
done
scripted '-n 4' theoretical 1 "${late[@]}"
holds "$wrong == 1"

# Being quiet in turn is no agreement. One that was later lost counts, and the delay runs from it.
scripted '-n 2' theoretical 0 .q...q ...q.q
holds "$wrong == 1"
echo 'delay by 40ms' >faults
scripted '-n 2 --faults faults' theoretical 0 .q.q.q.q.q.q qq..q.q.q.q.q.q
holds "$wrong == 0 && $delay > 0.025 && $delay < 0.09"

# Nodes 0 and 1 take turns, so each claim is followed by a cancellation that the next claim may
# overtake. Nothing takes over 45 ms, so a wait of 50 ms must never end before 400 ms.
turns=$(printf 'q.%.0s' {1..20})
echo 'reorder by 0..45ms' >faults
for seed in $(seq 10); do
    for protocol in practical centralized; do
        scripted "-n 2 --faults faults --seed $seed" $protocol 0.05 q "${turns}q"
        holds "$stop > 0.4"
    done
done

run 0 nxrun -n 4 ./trees
is out <<'END'
chain: waited
cycle: refused
stranger: refused
star: waited
END

#!/usr/bin/env bash
# The tokens in real messages. test_tokens.c tries many more graphs.
source "$(dirname "$0")/../lib.sh"

value() {
    sed -n "s/^$1  *//p" out
}

# stops_together STEP: and no message was left for a node that had stopped.
stops_together() {
    lacks err 'warning:|note:'
    has out "^all stopped, step +$1\$"
    holds "$(value 'messages sent') == $(value 'messages received')"
}

for seed in $(seq 12); do
    nodes=$((seed + 1))
    awk -v n=$nodes -v x="$seed" 'function draw() { x = x * 16807 % 2147483647; return x % n }
        BEGIN { for (i = 0; i < n; i++) { print i, (i + 1) % n; if (i % 2) print draw(), draw() } }' >graph
    run 0 nxrun -n $nodes --seed "$seed" coupled --graph graph
    diameter=$(value 'true diameter')
    has out "^diameter found +$diameter\$"
    stops_together $(($(value 'all converged, step') + diameter))
    holds "$(value 'largest error') < 1e-8"
    run 0 nxrun -n $nodes coupled --graph graph --converge-at 1 --rule published
    stops_together $((2 * diameter + 1))
done

# The error is a true one: it follows the tolerance.
run 0 nxrun -n 4 coupled --tolerance 1e-2
holds "$(value 'largest error') > 1e-6 && $(value 'largest error') < 0.1"

# On this graph the paper's Theorem 3 makes node 4 answer 3.
printf '%s\n' '2 0' '4 0' '3 1' '1 2' '0 3' '1 3' '2 3' '0 4' '1 4' '3 4' >five
in_every_layout 0 -n 5 --set pool=0 coupled --graph five --size 20
has out '^diameter found +4$'

relapse='coupled --diameter 3 --converge-at 2 --relapse-at 4'
run 3 nxrun -n 4 $relapse --rule published
has err 'deadlock'
run 0 nxrun -n 4 $relapse
stops_together 5

run 0 nxrun -n 3 coupled
cp out ring
printf '\xef\xbb\xbf# ring\r\nVersion 1\r\n\r\n0->1\r\n\t1 , 2 # again\r\n"1";"2";\r\n,,\r\n2 2\r\n2\xc2\xa0-> 0' >typed
run 0 nxrun -n 3 coupled --graph - <typed
is out <ring

printf 'Source,Target\n0.0,1.0\n1.000e+00 2.000e+00\n2,0\n' >exported
run 0 nxrun -n 3 coupled --graph exported
is out <ring

# No message may depend on its order, not even those that hand out the graph.
echo 'reorder by 0..5ms' >faults
run 0 nxrun -n 5 --faults faults --seed 1 coupled --graph five --relapse-chance 1
has out '^diameter found +4$'
stops_together $(($(value 'all converged, step') + 4))
holds "$(value 'largest error') < 1e-8"

# refused GRAPH MESSAGE
refused() {
    printf '%b' "$1" >bad
    run 2 nxrun -n 3 coupled --graph bad
    has err "^coupled: $2"
    holds "$(wc -l <err) == 1"
}
refused '0 1\r\n\r\n1 3\n' 'bad:3: there is no node 3; nodes run from 0 to 2'
refused '0 1\n1\n' 'bad:2: the edge has no end'
refused '0 1 2.5\n' "bad:1: '2.5' follows the edge"
refused '0 -- 1\n' "bad:1: expected a node's number at '-- 1'"
refused '0 1.5\n' "bad:1: expected a node's number at '1.5'"
refused '0,1\n#REF!,2\n' "bad:2: '#REF!,2' starts with a spreadsheet's error"
refused 'to,from\n' "bad:1: expected a node's number at 'to,from'"
refused 'version 2\n' "bad:1: version '2' is not known"
refused '0\0 \0' 'bad:1: this is binary or UTF-16'
refused '0 1\n1 0\n' 'bad: node 2 is in no edge'
refused '1 2\n2 1\n' 'bad: node 0 is in no edge'
refused '0 1\n1 2\n2 1\n' 'bad: there is no path from node 1 to node 0'
run 2 nxrun -n 3 coupled --graph absent
has err 'cannot read absent: No such file'
run 2 nxrun -n 3 coupled --diameter 1
has err "the graph's is 2"

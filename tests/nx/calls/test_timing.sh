# What node programs measure agrees with the iPSC/860's formulas.
source "$(dirname "$0")/../../lib.sh"
build timing

# longest NXRUN_ARGUMENTS...
longest() {
    nxrun -q "$@" | sort -g | tail -n 1
}

for hops in 1 2 3 4 5 6 7; do
    for bytes in 0 100; do
        near "$(longest -d $hops timing ping_pong $bytes $hops 0)" "75 + .4 * $bytes + 11 * ($hops - 1)" .01
    done
    for bytes in 101 100000; do
        near "$(longest -d $hops timing ping_pong $bytes $hops 0)" "136 + .4 * $bytes + 33 * ($hops - 1)" .01
    done
done
near "$(longest -d 3 timing ping_pong 1000 3 $((1 << 30)))" '75 + 400 + 22' .01
near "$(longest -d 1 --set alpha_long=1ms --set beta=1us timing ping_pong 500 1 0)" 1500 .01

one=40136
# 0-3 and 1-7 share the channel from 1 to 3. 0-3 and 5-9 cross at node 1.
near "$(longest -d 4 timing routes 0 3 1 7)" "2 * $one" .05
alone=$(longest -d 4 timing routes 0 3)
near "$(longest -d 4 timing routes 0 3 5 9)" "$alone" .001
near "$(longest -d 4 --set channel_contention=no timing routes 0 3 1 7)" $one .01
# One port each way, unless the profile says otherwise.
for pairs in '0 1 0 2' '1 0 2 0'; do
    near "$(longest -d 2 timing routes $pairs)" "2 * $one" .01
    near "$(longest -d 2 --set all_ports=yes timing routes $pairs)" $one .01
done

# An exchange takes one transfer in step, and two out of step. Without circuits for requests and
# grants it takes one, the skew, and the copy out of the buffer.
holds "$(longest -n 2 timing exchange 0) < 1.1 * $one"
holds "$(longest -n 2 timing exchange 300) > 1.8 * $one"
holds "$(longest -n 2 -m ipsc2 timing exchange 300) > 1.5 * $(longest -n 2 -m ipsc2 timing exchange 0)"
for skew in 0 35 100 500; do
    holds "$(longest -n 2 --set handshake_circuits=no timing exchange $skew) < $one + $skew + 1250 + 50"
done
run 3 nxrun -n 2 --set pool=0 timing exchange 0
has err 'node 0  csend\(type 0, 100000 bytes to node 1\), at timing.c:[0-9]+; pending: type 0 from node 1'

run 0 nxrun -n 2 timing overlap
computing=$(head -n 1 out)
holds "$computing > 10000"
near "$(tail -n 1 out)" "$computing > $one ? $computing : $one" .01

near "$(longest -n 2 timing buffered)" '1 + 30 + 1250' .01
near "$(longest -d 5 timing broadcast) - $(longest -d 1 timing broadcast)" '4 * 75' .01

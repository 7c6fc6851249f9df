# Requests and grants that hold their circuits, and the global operations that pair up for it.
source "$(dirname "$0")/../../lib.sh"
build timing
build global

circuits=(-m ipsc860-0.1 --set handshake_circuits=yes)
held=("${circuits[@]}" --set handshake_hold=15us)
paired=("${held[@]}" --set paired_globals=yes)

# takes MICROSECONDS NXRUN_ARGUMENTS...: the slowest node does, but for 4 us of its own code.
takes() {
    run 0 nxrun -q "${@:2}"
    holds "abs($(sort -g out | tail -n 1) - ($1)) <= 4"
}

# The hold is part of the start-up, so an idle cube keeps its formulas.
for hold in 5us 15us 1ms; do
    for hops in 1 2 5; do
        takes "136 + 400 + 33 * ($hops - 1)" -d $hops "${circuits[@]}" \
            --set handshake_hold=$hold timing ping_pong 1000 $hops 0
    done
done

# Within the hold both halves flow at once. Beyond it the later grant waits for the first half's
# data, which ends at one - 30. Then come that grant, the second half, and the receiver's 30 us.
one=40136
for skew in 0 14; do
    takes "$one + $skew" -n 2 "${held[@]}" timing posted_exchange $skew
done
for skew in 16 300 20000; do
    takes "$one - 30 + 15 + (15 + 40000) + 30" -n 2 "${held[@]}" timing posted_exchange $skew
done
takes "$one + 25" -n 2 "${circuits[@]}" --set handshake_hold=26us timing posted_exchange 25
takes "$one + 300" -n 2 -m ipsc860-0.1 --set handshake_hold=15us timing posted_exchange 300

# A paired exchange takes two one-trip start-ups from when the later node comes. Short ones take one.
for skew in 0 300; do
    takes "$skew + 2 * 75 + 16000" -n 2 "${paired[@]}" timing global_exchange $skew 40000
done
takes '75 + 40' -n 2 "${paired[@]}" timing global_exchange 0 100
takes '136 + 2 * 16000 + 30' -n 2 "${held[@]}" timing global_exchange 50 40000

for nodes in 2 7 16; do
    run 0 nxrun -n $nodes "${paired[@]}" --set pool=0 --set short_limit=4 global
    lacks err warning
done
in_every_layout 0 -n 6 "${paired[@]}" --set short_limit=4 global

# Both are told of unequal lengths, whether or not both pair up.
for bytes in 0 80 1600; do
    run 1 nxrun -n 2 "${paired[@]}" timing unequal_sum 800 $bytes
    has err 'node(s 0-1| 0) failed in gdsum: the nodes disagree'
    has err 'node(s 0-1| 1) failed in gdsum: the nodes disagree'
    has err "node (1 sent $bytes bytes where 800|0 sent 800 bytes where $bytes) were due"
done

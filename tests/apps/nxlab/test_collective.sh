source "$(dirname "$0")/rows.sh"

for operation in broadcast alltoall allreduce; do
    nxlab collective $operation --template >mine.c
    run 0 nxlab collective $operation --csv --strategy-file mine.c --nodes 6,8 --bytes 8,4K
    is_sound
    each 'strategy != "mine" || status == "ok"'
    run 0 nxlab collective $operation --csv -m delta --set all_ports=yes --shape 2x8 --bytes 8,4K
    is_sound
done
run 2 nxlab gossip --strategy-file mine.c
has err 'defines no gossip_own_strategy for gossip'
run 2 nxlab collective allreduce --bytes 12
has err 'multiples of 8'

# Bokhari: combining wins for short blocks, direct sends for long ones, and a mix between.
run 0 nxlab collective alltoall --csv --nodes 32 --bytes 1,32,1K --strategies multiphase --param phases=1-5
each 'winner ~ (bytes == 1 ? "=[345]" : bytes == 32 ? "=2" : "=1")'

# Johnsson and Ho: s segments take s + d steps, and messages hardly meet.
run 0 nxlab collective broadcast --csv --nodes 16 --bytes 800 --strategies disjoint:segments=8,tree
each 'wait < 0.01 * seconds'
near "$(of disjoint:segments=8 seconds)" '(8 + 4) * (75e-6 + 100 * 0.4e-6)' 0.04
holds "$(of disjoint:segments=8 messages) == 8 * 15"

# Halving, like scatter and gather, moves the vector twice in all, less a piece each time.
run 0 nxlab collective allreduce --csv --nodes 16 --bytes 4K --strategies halving
near "$(of halving transfer)" '2 * 15 * 256 * 0.4e-6' 0.001
run 0 nxlab collective broadcast --csv --nodes 16 --bytes 4K --strategies scatter_gather
near "$(of scatter_gather transfer)" '2 * 15 * 256 * 0.4e-6' 0.001

run 0 nxlab collective alltoall --csv --nodes 8 --bytes 8 --strategies direct --search found.c
each 'winner == "found" && status == "ok"'

# Topologies and switching, against closed formulas.
source "$(dirname "$0")/../../lib.sh"
build network

# Only messages take time: 100 us to start, 10 us a hop, and 1 us a byte.
cat >plain.ini <<END
format = 2
base = delta
alpha_short = 100 us
hop_short = 10 us
beta = 1 us
link_beta = 0
copy_per_byte = 0
speed = 1000000
END
# takes MICROSECONDS TOPOLOGY SWITCHING NXRUN_ARGUMENTS...
takes() {
    run 0 nxrun -m plain.ini --set "topology=$2" --set "switching=$3" --stats stats "${@:4}"
    near "$(sort -g out | tail -n 1 | cut -d' ' -f1)" "$1" "${SLACK:-0.0002}"
}
waited() { sed -nE 's/^ "channel_wait_seconds": (.*),/\1/p' stats; }
L=100000

for switching in circuit wormhole; do
    takes "100 + $L + 5 * 10" mesh $switching --shape 4x4 network send $L 0 15
    takes "100 + $L + 10" torus $switching --shape 4x4 network send $L 0 15
    takes "100 + $L + 2 * 10" ring $switching -n 7 network send $L 1 5
    # Routes in one row contend. Those in different rows do not, nor those that cross or oppose.
    SLACK=0.001 takes "2 * $L" mesh $switching --shape 4x4 network send $L 0 2 1 3
    takes "110 + $L" mesh $switching --shape 4x4 network send $L 0 2 5 7
    takes "110 + $L" mesh $switching --shape 4x4 network send $L 4 6 1 9 7 5
    holds "$(waited) == 0"
    # Along the row first: 0>1>5 meets 1>5>9.
    SLACK=0.001 takes "2 * $L" mesh $switching --shape 4x4 network send $L 0 5 1 9
done

# Three stored hops take three transfers, and two messages follow each other down a row.
takes "100 + 3 * $L + 2 * 10" mesh store_and_forward --shape 1x4 network send $L 0 3
takes "100 + 3 * $L + 2 * 10" hypercube store_and_forward network send $L 0 7
SLACK=0.001 takes "4 * $L" mesh store_and_forward --shape 1x4 network send $L 0 3 0 3
takes "100 + 4 * $L + 10" mesh store_and_forward --set dimension_beta=0,3us network send $L 0 5

# A link of 2.5 times a node's rate carries two messages freely, and three or four at a share.
fast=(mesh wormhole --set link_beta=0.4us --shape 1x8 network send $L)
takes "100 + $L + 3 * 10" "${fast[@]}" 0 4 1 5
holds "$(waited) == 0"
takes "100 + 1.2 * $L + 3 * 10" "${fast[@]}" 0 4 1 5 2 6
takes "100 + 1.6 * $L + 3 * 10" "${fast[@]}" 0 4 1 5 2 6 3 7
near "$(waited)" "4 * 0.6 * $L / 1e6" 0.0001
# So is the receiver's port shared. The second receive costs its processor 40 us more.
takes "140 + 2 * $L" "${fast[@]}" 0 1 2 1

# When all send round a ring at once, each holds what the next one needs.
for network in circuit wormhole 'wormhole --set link_beta=0.4us' store_and_forward; do
    for machine in 'ring -n 8' 'torus --shape 5x5' 'mesh -n 11 --shape 3x4' 'hypercube -n 13'; do
        options=(-m plain.ini --set switching=$network --set topology=$machine)
        run 0 nxrun "${options[@]}" network shift 1000 2
        for seed in $(seq "${SEEDS:-1}"); do
            run 0 nxrun "${options[@]}" network storm "$seed"
            run 0 nxrun "${options[@]}" --set short_limit=100 --set alpha_long=200us \
                --set handshake_circuits=yes --set handshake_hold=20us network storm "$seed"
        done
    done
done

# A broadcast takes a step for each halving of a row and of a column, and no copy meets another.
for case in 'mesh 4x8 0 5' 'mesh 5x7 17 6' 'torus 4x8 31 5' 'torus 3x6 7 5' 'ring 1x16 3 4'; do
    read -r topology shape root steps <<<"$case"
    run 0 nxrun -m plain.ini --set "topology=$topology" --shape "$shape" --trace trace.json \
        network broadcast $L "$root"
    near "$(sort -g out | tail -n 1 | cut -d' ' -f1)" "$steps * $L" 0.003
    lacks trace.json '"for":"[0-9]+>[0-9]'
done

# Dimension exchange would take 2 * (1 + 2 + 4) transfers of the whole vector on this mesh. Halving
# takes one half for each step along the rows, and an eighth as much in the columns, both ways.
SLACK=0.01 takes "2 * (3 / 2 + 3 / 16) * $L" mesh wormhole --set link_beta=1us --shape 8x8 \
    network sum $L
cut -d' ' -f2 out | sort -u >mesh.sum
takes "6 * (100 + $L)" hypercube circuit -n 64 network sum $L
cut -d' ' -f2 out | sort -u | is mesh.sum
holds "$(wc -l <mesh.sum) == 1"
# What cannot be halved goes in and out along a tree; what is short goes by exchange.
SLACK=0.01 takes "11 * $L" mesh wormhole --set link_beta=1us --shape 8x8 network fold $L
SLACK=0.01 takes "6 * 108 + 2 * (10 + 30)" mesh wormhole --set link_beta=1ns --shape 8x8 network sum 8
# Round rings, a node takes in each piece once, and nothing slows it.
SLACK=0.01 takes "63 * 10000" mesh circuit --shape 8x8 network join 10000

for bytes in 16 1600 160000; do
    run 1 nxrun -m delta -n 16 network disagree $bytes
    has err "disagree on the length: node 15 sent $((bytes / 2)) bytes where $bytes were due"
done

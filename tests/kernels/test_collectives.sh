# Every strategy of the other operations, and schedules drawn at random for all four. The trial
# program checks every byte in runs made back to back; with no pool, counting on buffers hangs.
source "$(dirname "$0")/../lib.sh"

check() {
    run "$1" nxrun -n "$2" --set pool=0 --seed 1 --jitter 300us gossip --check 3 --root $(($2 / 3)) "${@:3}"
    lacks err warning
}

for operation in broadcast alltoall allreduce; do
    strategies=$(nxrun -q -n 1 gossip --operation $operation --list | cut -f 1)
    holds "$(wc -w <<<"$strategies") >= 4"
    for strategy in $strategies; do
        for trial in '1 16' '2 0' '7 24' '12 1000' '16 2056'; do
            read -r nodes bytes <<<"$trial"
            case $strategy.$nodes in disjoint.[71]* | doubling.[71]*) status=$((nodes & (nodes - 1) ? 2 : 0)) ;; *) status=0 ;; esac
            check $status "$nodes" --operation $operation --strategy "$strategy" --bytes "$bytes"
        done
    done
done

RANDOM=1
pick() { picked=${*:RANDOM % $# + 1:1}; }
for _ in {1..40}; do
    sizes=()
    for _ in $(seq $((RANDOM % 3 + 1))); do pick 1 2 2 3 4 && sizes+=("$picked"); done
    # The digits' weights go round from any phase.
    first=$((RANDOM % ${#sizes[@]})) nodes=1 strides=()
    for i in "${!sizes[@]}"; do
        k=$(((first + i) % ${#sizes[@]}))
        strides[k]=$nodes nodes=$((nodes * sizes[k]))
    done
    schedule=
    for i in "${!sizes[@]}"; do
        schedule+=$((RANDOM % 5)),${sizes[i]},${strides[i]},$((RANDOM % 4)),$((RANDOM % 3)),$((RANDOM % 3)),
    done
    pick gossip gossip broadcast alltoall allreduce && operation=$picked
    pick equal random one-large && pieces=$picked
    pick 8 104 400 && check 0 $nodes --operation "$operation" --pieces "$pieces" --bytes "$picked" --schedule "$schedule"
done

run 1 nxrun -n 6 gossip --schedule 0,4,0,0,0,0
has err 'phase 1 has groups of 4; the sizes must multiply to 6'
run 1 nxrun -n 6 gossip --schedule 0,2,2,0,0,0,0,3,1,0,0,0
has err 'no phase has a stride of 3'
for name in radix:k=1 radix:q=2 radix:k= radix:k=4x ring:k=2; do
    run 2 nxrun -n 4 gossip --strategy $name
    has err "no strategy is named '$name'"
done

# The same traffic here and on SimGrid's SMPI, whose cube is a torus of side 2.
source "$(dirname "$0")/lib.sh"
build traffic
smpicc -O2 -DON_MPI -o traffic.mpi "$HERE/programs/traffic.c"

# Its fastest setting that still has contention: no computing time, the plain flow model without
# acknowledgements, and ranks that share their globals.
fastest=(--cfg=smpi/simulate-computation:no --cfg=smpi/host-speed:40Mf --cfg=network/model:CM02
    --cfg=network/crosstraffic:0 --cfg=smpi/privatization:no --log=root.thres:error)

# describe NODES SIDES RATE LATENCY
describe() {
    cat >cube.xml <<XML
<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="cube" topology="TORUS" topo_parameters="$2"
           prefix="n" suffix="" radical="0-$(($1 - 1))" speed="40Mf" bw="$3" lat="$4"/>
</platform>
XML
    seq -f n%g 0 $(($1 - 1)) >hosts
    smpi=(smpirun -np "$1" -platform cube.xml -hostfile hosts "${fastest[@]}" ./traffic.mpi)
}

compare() {
    local times messages
    times=$(ratio 3 "${ours[@]}" "$@" / "${smpi[@]}" "$@")
    is first.out <second.out
    read -r messages _ <out
    figure "$1, $nodes nodes${of:-}: $(awk -v n="$messages" \
        '{ printf "%.2f / %.1f", $1 * 1e6 / n, $3 * 1e6 / n }' <<<"$times") us a message, ours / SMPI" \
        "$times" '<=' 0.1
}

for dimension in 5 7 10; do
    nodes=$((2 ** dimension))
    describe $nodes "$(printf '2\n%.0s' $(seq $dimension) | paste -sd,)" 2.5MBps 11us
    ours=(nxrun -n $nodes traffic)
    compare exchange $((1000000 / nodes / dimension))
    compare ring $((1000000 / nodes))
done
for kind in 'exchange 10' 'ring 100'; do
    figure "${kind% *}, 1024 nodes: peak memory, ours / SMPI" \
        "$(peak "${ours[@]}" $kind) / $(peak "${smpi[@]}" $kind)" '<=' 0.5
done

# SimGrid has no mesh. Its torus of the same sides has routes that are no longer.
nodes=512 of=' of delta'
describe $nodes 32,16 25MBps 0.11us
ours=(nxrun -m delta --shape 16x32 traffic)
compare exchange $((1000000 / nodes / 9))
compare ring $((1000000 / nodes))
compare scatter 50

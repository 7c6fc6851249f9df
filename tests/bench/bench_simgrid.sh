# The same programs here and on SimGrid's SMPI, whose cube is a torus of side 2.
source "$(dirname "$0")/lib.sh"
build traffic
build_floor
smpicc -O2 -DON_MPI -o traffic.mpi "$HERE/programs/traffic.c"

# Its fastest setting that still has contention: no computing time, the plain flow model without
# acknowledgements, and ranks that share their globals.
fastest=(--cfg=smpi/simulate-computation:no --cfg=smpi/host-speed:40Mf --cfg=network/model:CM02
    --cfg=network/crosstraffic:0 --log=root.thres:error)
globals=--cfg=smpi/privatization:no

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
    smpi=(smpirun -np "$1" -platform cube.xml -hostfile hosts "${fastest[@]}")
}

describe_cube() {
    nodes=$((2 ** $1))
    describe $nodes "$(printf '2\n%.0s' $(seq "$1") | paste -sd,)" 2.5MBps 11us
    ours=(nxrun -n $nodes --boards 1)
}

# compare TARGET KIND ROUNDS [BYTES]: with BYTES, also beside a bare switch and copy of that many.
compare() {
    local times messages floor
    times=$(ratio $((nodes > 128 ? 1 : 2)) "${smpi[@]}" $globals ./traffic.mpi "$2" "$3" / "${ours[@]}" traffic "$2" "$3")
    is first.out <second.out
    read -r messages _ <out
    figure "$2, $nodes nodes${of:-}: SMPI / ours, $(awk -v n="$messages" \
        '{ printf "%.1f / %.2f", $1 * 1e6 / n, $3 * 1e6 / n }' <<<"$times") us a message" "$times" '>=' "$1"
    if [ $# = 4 ]; then
        floor=$(evaluate "$(wall 2 ./floor switch $nodes "$4" $((20 * messages))) / 20")
        note "  over a bare switch and copy: SMPI" "${times% / *} / $floor"
        note "  the same: ours" "${times#* / } / $floor"
    fi
}

for dimension in 5 7 10; do
    describe_cube $dimension
    compare 20 exchange $((1000000 / nodes / dimension)) 256
    compare 15 ring $((1000000 / nodes)) 8
    [ $nodes = 1024 ] || compare 10 alltoall $((500000 / nodes / nodes)) 256
    for kind in 'exchange 10' 'ring 100'; do
        figure "${kind% *}, $nodes nodes: peak memory, ours / SMPI" \
            "$(peak "${ours[@]}" traffic $kind) / $(peak "${smpi[@]}" $globals ./traffic.mpi $kind)" '<' 0.5
    done
done

# The bundled eigensolver, from its own sources. Each rank needs its own globals. SMPI's stand-in
# for getopt_long cannot start again, so the real one is put back.
flags=(-O2 -w -I"$ROOT" -I"$ROOT/nx/include" -DNX_PROTOTYPES -D_GNU_SOURCE)
smpicc "${flags[@]}" -DON_MPI -c "$HERE/programs/nx_on_mpi.c"
smpicc "${flags[@]}" -Dmain=node_main -Dsmpi_getopt_long=getopt_long -DHC_VERSION='""' -o jacobi.mpi \
    "$ROOT"/{apps/jacobi,kernels/{jacobi,gossip,matrix,program,wiring}}/*.c \
    "$ROOT"/hypercube/support/{lines,error,result_file}.c nx_on_mpi.o -lblas -lm
describe_cube 5
for order in 64 128; do
    problem=(--random $order --gossip exchange)
    times=$(OPENBLAS_NUM_THREADS=1 ratio 2 "${smpi[@]}" ./jacobi.mpi "${problem[@]}" / \
        "${ours[@]}" jacobi "${problem[@]}")
    has first.out eigenvalue
    grep eigenvalue first.out | is <(grep eigenvalue second.out)
    figure "jacobi, order $order on 32 nodes: SMPI / ours" "$times" '>=' 3
done

# SimGrid has no mesh. Its torus of the same sides has routes that are no longer.
nodes=512 of=' of delta'
describe $nodes 32,16 25MBps 0.11us
ours=(nxrun -m delta --shape 16x32 --boards 1)
compare 10 exchange $((1000000 / nodes / 9))
compare 10 ring $((1000000 / nodes))
compare 10 scatter 50

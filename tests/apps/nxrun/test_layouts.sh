# Neither the layout nor the batching shows in a result.
source "$(dirname "$0")/../../lib.sh"
build chaos
build medley
build own

# record NXRUN_OPTIONS...: everything that a run leaves.
record() {
    rm -f visits
    run 0 nxrun --time-limit 1 --stats stats "$@" chaos
    cat out err visits stats
}

networks=('-n 6 -m delta --set beta=1us --set link_beta=1us'
    '-n 7 --set topology=ring --set switching=wormhole'
    '-n 6 --set topology=torus --set switching=store_and_forward')
for machine in '-n 6' '-n 3 -m ideal' '-n 5 --seed 3 --set pool=1200' '-n 4 -m wan' \
    "${networks[@]}"; do
    record $machine >first
    has first 'knock from'
    for layout in '--boards 3 --shorten-horizons 5' --isolate '--shorten-horizons 1' \
        '--spread-after 20'; do
        record $machine $layout >again
        cmp first again || fail "$layout changes the run on $machine"
    done
done

# SEEDS=1000 makes a longer search.
machines=('-n 3' '-n 2 -m ideal' '-n 5 --set pool=200' '-n 1' '-n 4 --set handshake_circuits=no'
    "${networks[@]}")
for seed in $(seq "${SEEDS:-10}"); do
    nxrun="nxrun --time-limit 1 --stats - ${machines[seed % ${#machines[@]}]}"
    $nxrun medley "$seed" &>first || [ $? = 3 ]
    has first '"messages_sent": [1-9]'
    for layout in '--boards 2' "--shorten-horizons $seed" "--spread-after $((3 * seed))"; do
        $nxrun $layout medley "$seed" &>again || [ $? = 3 ]
        cmp first again || fail "$layout changes: $nxrun medley $seed"
    done
done

# Each visit prints its clock a fixed time before it writes, so the file is in order.
record -n 8 >/dev/null
sort -gsc -k1,1 visits
holds "$(wc -l <visits) == 24"

# Every node gives what the program gives as a plain process.
gcc -w -I"$ROOT/nx/include" -o plain "$HERE/programs/own.c" -x c - <<<'
long mynode() { return 0; } void gsync() {}'
./plain -xy >expected
in_every_layout 0 -n 4 own -xy
holds "$(wc -l <out) == 8"
sort -u out | is <(sort expected)

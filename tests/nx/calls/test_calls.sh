source "$(dirname "$0")/../../lib.sh"
build messages
build global

for case in $(nxrun -q -n 1 messages); do
    run 0 nxrun -n 4 messages "$case"
    cp err packed.err
    run 0 nxrun -n 4 --isolate messages "$case"
    is err <packed.err
    run 0 nxrun -n 4 --shorten-horizons 1 messages "$case"
    if [ "$case" = force_types ]; then
        has err 'warning: node 0 dropped 1 message of a force type'
    else
        lacks err warning
    fi
done
[ "$case" = identity ] || fail 'the cases were not listed'

for nodes in 1 2 3 4 5 6 7 8 11 13 24 32 63; do
    run 0 nxrun -n $nodes global
done
in_every_layout 0 -n 6 global
for machine in '-n 1' '-n 13' '--shape 5x6' '-n 11 --shape 3x4' '--shape 4x1'; do
    run 0 nxrun -m delta $machine global
done
run 0 nxrun --set topology=torus --set beta=10us -n 15 global
run 0 nxrun --set topology=ring --set switching=store_and_forward -n 10 global
run 0 nxrun -n 7 -m ideal global
run 0 nxrun -n 7 --set pool=0 --set paired_globals=no global

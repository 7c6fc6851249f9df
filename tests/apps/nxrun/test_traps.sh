# However far an armed node is let run, each handler interrupts it at the same place.
source "$(dirname "$0")/../../lib.sh"
build traps

# SEEDS=1000 makes a longer search.
machines=('-n 2' '-n 5' '-n 3 --set pool=500' '-n 4 --set handshake_circuits=yes' '-n 1'
    '-n 4 -m ipsc2' '-n 3 --set alpha_long=20us' '-n 6 --seed 2'
    '-n 6 -m delta --set beta=1us' '-n 5 --set topology=ring --set switching=wormhole'
    '-n 4 --set topology=mesh --set switching=store_and_forward')
for seed in $(seq "${SEEDS:-16}"); do
    nxrun="nxrun --stats - ${machines[seed % ${#machines[@]}]}"
    $nxrun traps "$seed" &>first || [ $? = 3 ]
    has first 'knock from'
    for layout in --shorten-horizons={1,2}$seed; do
        $nxrun $layout traps "$seed" &>again || [ $? = 3 ]
        cmp first again || fail "$layout changes: $nxrun traps $seed"
    done
done

source "$(dirname "$0")/rows.sh"

for topology in hypercube mesh torus ring; do
    for switching in circuit wormhole store_and_forward; do
        ports=$([ $switching = wormhole ] && echo yes || echo no)
        run 0 nxlab gossip --csv --nodes 8 --bytes 8,2K --set topology=$topology \
            --set switching=$switching --set all_ports="$ports"
        is_sound
    done
done

# Rows and then columns take 2 + 5 steps, and a snake 17. Neither shares a link or takes a long way,
# so a network that stores each message is as quick.
for switching in wormhole store_and_forward; do
    run 0 nxlab gossip --csv -m delta --shape 3x6 --bytes 1000 --strategies snake --set switching=$switching
    each 'nodes == 18 && wait == 0 && abs(seconds / (17 * (75e-6 + 1000 * 0.1e-6)) - 1) < 0.02'
done
run 0 nxlab gossip --csv -m delta --shape 3x6 --bytes 1000 --strategies grid
each 'wait == 0 && abs(seconds / (7 * 75e-6 + 17000 * 0.1e-6) - 1) < 0.02'

# In one row of 16, the last step of an exchange puts 8 messages on a link that has room for 2.5.
run 0 nxlab gossip --csv -m delta --shape 1x16 --bytes 4K --strategies exchange,farthest --out row
near "$(of exchange blocked)" '4096 * 0.1e-6 * (8 * (8 / 2.5 - 1) + 4 * (4 / 2.5 - 1))' 0.01
each 'winner == "farthest"'
has out 'wins by [0-9.]+% from exchange: less blocked'
[ "$(grep -o 'Step [0-9] of 4' row/steps-exchange.svg | wc -l) $(grep -o 'longest wait' row/steps-exchange.svg | wc -l)" = '4 2' ] ||
    fail "the picture does not have four steps, of which two contend"

run 2 nxlab gossip --shape 2x2
has err 'a hypercube has no rows'
run 2 nxlab gossip -m delta --shape 2x2 --nodes 2,5
has err '5 nodes do not fit 2x2'

source "$(dirname "$0")/rows.sh"

# Dimension exchange takes the sum over its steps of start-up and bytes.
run 0 nxlab gossip --csv --strategies exchange --bytes 8,100,1K
has out '^strategy,nodes,bytes,seconds,bound_seconds,'
awk -F, 'NR > 1 { sum = 0
    for (held = $3; held < $2 * $3; held *= 2) sum += (held <= 100 ? 75e-6 : 150e-6) + held * 0.4e-6
    if ($4 !~ /^[0-9]/ || $4 < sum || $4 > 1.03 * sum || $7 != 0) { print; bad = 1 } } END { exit bad || NR != 22 }' out ||
    fail "exchange is not its formula"

# So do its parts, and a ring's. Past 100 bytes, each step of the one has a ready message, and the
# other has one in all.
each 'abs(transfer - (nodes - 1) * bytes * 0.4e-6) < 1e-8 && blocked == 0 && work < 0.03 * seconds'
each 'bytes != 1024 || abs(startup / (log(nodes) / log(2) * 150e-6) - 1) < 0.015'
run 0 nxlab gossip --csv --strategies ring --nodes 4,16 --bytes 8,100 --work 0.01us
each 'abs(startup / ((nodes - 1) * 75e-6) - 1) < 0.001 &&
    abs(transfer - (nodes - 1) * bytes * 0.4e-6) < 1e-8'

# Nothing beats the bound, and auto is near the best.
for options in '' '--set all_ports=yes' '--work 1us' '-m delta --pieces random'; do
    # shellcheck disable=SC2086
    run 0 nxlab gossip --csv --nodes 4,16 --bytes 8,64,4K $options
    is_sound
    each '(best[nodes, bytes] = best[nodes, bytes] ? best[nodes, bytes] : seconds) &&
        (strategy != "auto" || seconds <= 1.05 * best[nodes, bytes])'
done

run 0 nxlab gossip --csv --nodes 16 --bytes 4K --strategies naive,ring
each '(strategy == "naive") == (wait > 0) && (strategy == "naive") == (blocked > 0)'
run 0 nxlab gossip --csv --nodes 16 --bytes 4K --strategies direct
each 'abs(transfer / (15 * 4096 * 0.4e-6) - 1) < 0.01 && blocked < 0.01 * seconds'
run 0 nxlab gossip --csv --nodes 16 --bytes 16K --set all_ports=yes
has out '^rotated,.*wins'

# A case is the same alone as after others in one emulator, even where circuits contend.
run 0 nxlab gossip --csv --nodes 16 --bytes 9,131,1001 --pieces random --strategies naive,bruck
grep ',16,131,' out | cut -d, -f 1-12 >among
run 0 nxlab gossip --csv --nodes 16 --bytes 131 --pieces random --strategies naive,bruck
tail -n +2 out | cut -d, -f 1-12 | is among
each 'strategy == "naive" ? wait > 0 && $8 == 16 * 15 : $8 >= 16 * 4 && $8 <= 2 * 16 * 4'

# Nor is anything lost when a run outlasts its turn.
run 0 nxlab gossip --csv --nodes 4 --bytes 8,512K --strategies ring --set beta=1ms
each 'messages == (bytes > 100 ? 16 : 12) && seconds > 3e-3 * bytes'

# The number of jobs changes nothing, and the page holds what it should.
run 0 nxlab gossip --nodes 4,6 --bytes 0,300 --pieces random --seed 7 --jobs 1
has out '^exchange +6 .*does not apply to 6 nodes'
mv out first
run 0 nxlab gossip --nodes 4,6 --bytes 0,300 --pieces random --seed 7 --out "a b/c"
is out <first
has "a b/c/index.html" 'model revision [0-9]+, seed 7'
has "a b/c/index.html" 'alpha_long'
has "a b/c/time-6-nodes.svg" 'lower bound'
has "a b/c/winners.pdf" '^%PDF'

# A user's strategy is ranked, and each kind of fault costs it one row.
nxlab gossip --template >"my ring.c"
mkdir scratch
TMPDIR=$PWD/scratch run 0 nxlab gossip --csv --strategy-file "my ring.c" --strategies ring --nodes 5 --bytes 200
has out '^mine,5,200,0\.00.*,ok,'
[ -z "$(ls scratch)" ] || fail "files are left: $(ls scratch)"
run 1 nxlab gossip --csv --strategy-file "$HERE/programs/faulty_gossip.c" --strategies ring \
    --nodes 2-10 --bytes 10 --time-limit 20ms
has out '^faulty,2,.*,ok,'
has out '^faulty,3,.*,failed,.*deadlock: nodes 0-2 .*faulty_gossip.c:16'
has out '^faulty,4,.*,failed,.*node 2'
has out "^faulty,5,.*node 1 has wrong bytes in node 3's piece, from byte 2 of 10"
has out "^faulty,6,.*never told gossip_arrived of node 5's piece"
has out '^faulty,7,.*while it had wrong bytes'
has out '^faulty,8,.*ended before'
has out '^faulty,9,.*time limit'
has out '^ring,10,.*,ok,'
run 1 nxlab gossip --csv --strategy-file "$HERE/programs/faulty_gossip.c" --strategies ring \
    --nodes 10 --bytes 10
has out '^faulty,10,.*past the end of the result'

echo 'int x = ;' >broken.c
run 2 nxlab gossip --strategy-file broken.c
has err 'broken.c:1'
echo 'int x;' >empty.c
run 2 nxlab gossip --strategy-file empty.c
has err 'defines no gossip_own_strategy'
run 2 nxlab gossip --strategies rign
has err "'rign' is not one of .*ring"
run 2 nxlab gossip --nodes 4096 --bytes 16K
has err 'limit of 1 GiB'

# Each run's trace has the gossip's messages and no others; a failed run has its trace too.
run 0 nxlab gossip --nodes 4 --bytes 20 --strategies ring,exchange --trace why.json
has err 'wrote why-ring.json'
[ "$(grep -c '"ph": *"s"' why-ring.json) $(grep -c '"ph": *"s"' why-exchange.json)" = '12 8' ] ||
    fail "the traces do not hold 4 x 3 and 4 x 2 messages"
run 1 nxlab gossip --strategy-file "$HERE/programs/faulty_gossip.c" --strategies faulty --nodes 3 \
    --trace stuck.json
has stuck.json deadlock

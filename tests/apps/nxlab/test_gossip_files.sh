# Users' files, parameters, real work, and the search.
source "$(dirname "$0")/rows.sh"
careless=$HERE/programs/careless_gossip.c
nxlab gossip --template >mine.c

run 1 nxlab gossip --csv --strategy-file "$careless" --strategy-file mine.c --param fault=0-5 \
    --strategies radix,radix:k=8 --param k=2,4 --nodes 8 --bytes 2000 --pieces random --out page
has out '^careless:fault=0,.*,ok,'
has out '^careless:fault=1,.*,failed,.*returned before its isend to node . had ended'
has out '^careless:fault=2,.*,failed,.*returned before its isend to node . had ended'
has out '^careless:fault=3,.*,failed,.*while it had wrong bytes'
has out '^careless:fault=5,.*,ok,'
has out '^mine,.*,ok,'
has page/time-by-k-8-2000.csv ',radix,4,'
run 1 nxlab gossip --csv --strategy-file "$careless" --strategies careless:fault=4 --nodes 2 --bytes 8
has out '^careless:fault=4,.*,failed,'

# Groups of k have k - 1 messages for each node in each of log P / log k phases.
run 0 nxlab gossip --csv --strategies radix,exchange --param k=2,4,16 --nodes 16 --bytes 8
[ "$(of radix:k=2 messages) $(of radix:k=4 messages) $(of radix:k=16 messages)" = '64 96 240' ] ||
    fail "$(cat out)"
near "$(of radix:k=4 lead)" "100 * (1 - $(of radix:k=4 seconds) / $(of exchange seconds))" 1e-6
run 0 nxlab gossip --strategies exchange,overlap,ring --nodes 8 --bytes 1K,2K --out map
has out '^exchange .*ties with overlap'
has map/winners.svg '= overlap'

# Arithmetic takes longer on slow nodes, and a fixed time does not. A pair of flops is a multiply,
# an add and a pass of a loop: 250 ns.
work() {
    run 0 nxlab gossip --csv --strategies exchange --nodes 4 --bytes 1K "$@"
    is_sound
    of exchange work
}
near "$(work --work 2flops)" '4096 * 250e-9' 0.02
near "$(work --work 2flops --set node_speeds=1,0.5)" '4096 * 500e-9' 0.02
near "$(work --work 0.25us --set node_speeds=1,0.5)" '4096 * 250e-9' 0.02
near "$(work --work "$careless" --strategy-file mine.c --set speed=0.5)" \
    "2 * $(work --work "$careless" --strategy-file "$careless")" 0.02
holds "$(of exchange work) > 4096 * 75e-9"

# The search beats the bundled strategies where it can, and else falls back on the best of them.
search=(nxlab gossip --csv --nodes 8 --bytes 200,16K --strategies exchange,forced --search found.c)
run 0 "${search[@]}" --jobs 1
has err '^search: 8 nodes, 200 bytes: [1-9][0-9]+ schedules tried'
each 'strategy != "found" || lead > (bytes == 200 ? 1 : -0.1)'
has found.c 'gossip_use\(round, "forced"\)'
grep -v nxlab found.c >first
run 0 "${search[@]}"
grep -v nxlab found.c | is first

refused() {
    run 2 nxlab gossip --nodes 2 --bytes 8 "${@:2}"
    has err "$1"
}
refused 'is no earlier search' --search mine.c
refused "the name 'ring' is taken" --search ring.c
refused 'must be NAME.c' --search 'a b.c'
refused "the name 'mine' is taken" --strategy-file mine.c --strategy-file ./mine.c
refused "has a parameter 'q'" --param q=1
refused 'radix takes k from 2 to 8192, not 1' --param k=1
refused 'is not NAME=LIST' --param k
refused "'q' is no parameter of radix" --strategies radix:q=1
refused 'must define void gossip_own_work' --work mine.c
sed 's/\.run = run,/& .parameters = {{"k", 4}},/' mine.c >rangeless.c
refused "the parameter 'k' must be" --strategy-file rangeless.c

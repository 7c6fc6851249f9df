source "$(dirname "$0")/../lib.sh"

# The trial program checks every byte, and every report to the callback, in runs made back to
# back by nodes that are out of step. With no pool, a send that counts on buffering hangs.
strategies=$(nxrun -q -n 1 gossip --list | cut -f 1)
holds "$(wc -w <<<"$strategies") >= 8"
for strategy in $strategies; do
    for trial in '1 equal 9' '2 equal 0' '3 random 150' '6 one-large 70' '8 random 2' \
        '13 random 300' '16 random 300' '16 one-large 700'; do
        read -r nodes pieces bytes <<<"$trial"
        status=0
        case $strategy.$nodes in
        exchange.* | overlap.* | pipelined.* | forced.* | rotated.*) ((nodes & (nodes - 1))) && status=2 ;;
        esac
        run $status nxrun -n "$nodes" --set pool=0 gossip --strategy "$strategy" \
            --pieces "$pieces" --bytes "$bytes" --check 4
        if [ $status = 2 ]; then has err "does not apply to $nodes nodes"; else lacks err 'warning'; fi
    done
done

# Figure 6 of Pourzandi and Tourancheau hides the work on what steps 0 and 1 brought. It hides
# none on the own piece, which overlap does, and none on the last half.
for trial in 'pipelined 1000 + 4000' 'overlap 4000'; do
    read -r strategy bare_bytes <<<"$trial"
    run 0 nxlab gossip --csv --strategies "$strategy" --nodes 8 --bytes 1000 --work 0.2us -m ipsc860-0.1
    near "$(tail -n 1 out | cut -d , -f 4)" "3 * 136e-6 + 7000 * 0.4e-6 + ($bare_bytes) * 0.2e-6" 0.01
done

# Given the costs, auto goes by its estimates, and sends nothing but the gossip.
run 0 nxrun -n 16 --stats stats.json gossip --bytes 8 --alpha-short 75e-6 --alpha-long 136e-6 \
    --beta 4e-7 --hop 11e-6 --short-limit 100
has out '; exchange took'
holds "$(jq '[.. | .messages_sent? | numbers] | min' stats.json) == 4"

# It races once for lengths that keep changing, and a plan needs no lengths.
build changing_gossip -lgossip
run 0 nxrun -n 6 ./changing_gossip
read -r first later <out
holds "$later < $first / 10"

nxf77 -o gather "$HERE/programs/gossip.f" -lgossip
run 0 nxrun -n 5 ./gather
for _ in 1 2 3 4 5; do echo ' 30 1223334444'; done | is out

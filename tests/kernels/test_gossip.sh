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

# What auto measures leads it to the choice that the true costs do.
for trial in 'no 8' 'no 64' 'no 4000' 'yes 4000'; do
    read -r all_ports bytes <<<"$trial"
    run 0 nxlab gossip --csv --strategies auto --nodes 16 --bytes "$bytes" --set all_ports="$all_ports"
    chosen=$(grep -oP 'chose \K\w+' out)
    run 0 nxrun -n 16 --set all_ports="$all_ports" gossip --bytes "$bytes"
    has out "; $chosen took"
done

nxf77 -o gather "$HERE/programs/gossip.f" -lgossip
run 0 nxrun -n 5 ./gather
for _ in 1 2 3 4 5; do echo ' 30 1223334444'; done | is out

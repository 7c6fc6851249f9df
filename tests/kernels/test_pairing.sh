# The gossip strategies and the Jacobi solver, on a machine where long messages should pair up.
source "$(dirname "$0")/../lib.sh"

held=(-m ipsc860-0.1 --set handshake_circuits=yes --set handshake_hold=15us)
paired=("${held[@]}" --set paired_libraries=yes)

# A force type that came before its receive would be lost, with a warning.
for strategy in exchange overlap pipelined ring bidirectional bruck direct; do
    for trial in '1 equal 200' '2 equal 101' '8 random 60' '16 one-large 700' '3 random 150' \
        '6 equal 200' '13 random 300'; do
        read -r nodes pieces bytes <<<"$trial"
        case $strategy in
        exchange | overlap | pipelined) ((nodes & (nodes - 1))) && continue ;;
        esac
        run 0 nxrun -n "$nodes" "${paired[@]}" --set pool=0 --seed 1 --jitter 300us gossip \
            --strategy $strategy --pieces "$pieces" --bytes "$bytes" --check 4
        lacks err warning
    done
done

gossip_seconds() {
    run 0 nxlab gossip --csv --nodes 8 --bytes 1000 --strategies "$@"
    tail -n 1 out | cut -d , -f 4
}

# Each step has a ready message, or one serves the whole ring. The data makes one trip.
near "$(gossip_seconds exchange "${paired[@]}")" '3 * 150e-6 + 7000 * 0.4e-6' 0.01
near "$(gossip_seconds exchange "${held[@]}")" '3 * 136e-6 + 7000 * 0.4e-6' 0.005
near "$(gossip_seconds pipelined "${paired[@]}" --work 0.2us)" \
    '3 * 150e-6 + 7000 * 0.4e-6 + 5000 * 0.2e-6' 0.01
near "$(gossip_seconds ring "${paired[@]}")" '8 * 75e-6 + 7000 * 0.4e-6' 0.02

# Unequal pieces put the nodes out of step, and then it pays.
for strategy in overlap bidirectional bruck direct; do
    holds "$(gossip_seconds $strategy "${paired[@]}" --pieces random) <
        0.9 * $(gossip_seconds $strategy "${held[@]}" --pieces random)"
done

# The profile alone decides.
NXCUBE_PAIR_ABOVE=0 run 0 nxrun -n 2 "${held[@]}" --stats stats.json gossip --strategy exchange
holds "$(jq '[.. | .messages_sent? | numbers] | min' stats.json) == 1"

# The solver's results keep every bit, also where some nodes have no column or no rotation.
for trial in '8 --gossip pipelined' '2 --gossip exchange --overlap-shuffle' '24 --performed-only' \
    '5 --gossip bruck --symmetric --overlap-shuffle --eigenvectors vectors'; do
    read -ra words <<<"$trial"
    solver=(jacobi --random 31 --eigenvalues - "${words[@]:1}")
    run 0 nxrun -n "${words[0]}" "${held[@]}" "${solver[@]}"
    mv out plain
    run 0 nxrun -n "${words[0]}" "${paired[@]}" --seed 2 --jitter 1ms "${solver[@]}"
    is out <plain
    lacks err warning
done

# Under a strategy that is the same either way, each shuffle still saves a request and a grant.
solver_seconds() {
    run 0 nxrun -n 2 "$@" jacobi --random 26 --gossip forced
    awk '/^converged/ { sweeps = $3 } /^solver seconds/ { print $3 / sweeps / 26 }' out
}
holds "$(solver_seconds "${held[@]}") - $(solver_seconds "${paired[@]}") > 55e-6"

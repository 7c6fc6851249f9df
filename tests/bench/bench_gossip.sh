source "$(dirname "$0")/lib.sh"

figure "default gossip sweep, wall seconds" "$(wall 1 nxlab gossip --csv)" '<' 20

# The rows of a case are ranked, so its first is the best.
figure "  auto over the best strategy, at worst" "$(awk -F, 'NR > 1 {
    if (!best[$2, $3]) best[$2, $3] = $4
    if ($1 == "auto" && $4 / best[$2, $3] > worst) worst = $4 / best[$2, $3] } END { print worst }' out)" '<=' 1.05
figure "  any strategy over the lower bound, at least" "$(awk -F, 'NR > 1 {
    if (!least || $4 / $5 < least) least = $4 / $5 } END { print least }' out)" '>=' 1
figure "  exchange over its formula, at worst" "$(awk -F, '$1 == "exchange" { sum = 0
    for (held = $3; held < $2 * $3; held *= 2) sum += (held <= 100 ? 75e-6 : 150e-6) + held * 0.4e-6
    if ($4 / sum > worst) worst = $4 / sum } END { print worst }' out)" '<=' 1.03
figure "  a time over the sum of its parts, less 1, at worst" "$(sed 's/"[^"]*"/text/g' out | awk -F, 'NR > 1 {
    gap = $4 / ($15 + $16 + $17 + $18) - 1
    if (gap * gap >= worst * worst) worst = gap < 0 ? -gap : gap } END { printf "%f", worst }')" '<=' 0.01

figure "search at 64 nodes and 16 bytes, wall seconds" \
    "$(wall 1 nxlab gossip --csv --nodes 64 --bytes 16 --search found.c)" '<' 60
figure "  its time over that of the best of release 0.1.0" "$(awk -F, '$1 == "found" { found = $4 }
    !best && $1 ~ /^(gcolx|exchange|overlap|forced|ring|bidirectional|bruck|direct|naive|tree|rotated|pipelined)$/ {
        best = $4 } END { print found / best }' out)" '<=' 0.9

# It is given up once it has missed.
start=$SECONDS
timeout 121 nxlab gossip --csv --uncertainty 20 >out 2>err || [ $? = 124 ]
figure "the same sweep with --uncertainty 20, wall seconds, up to 121" $((SECONDS - start)) '<' 120

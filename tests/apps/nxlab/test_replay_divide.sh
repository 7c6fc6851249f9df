# nxlab replay divide-and-conquer, on 1 and 16 nodes.
source "$(dirname "$0")/../../lib.sh"

run 0 nxlab replay divide-and-conquer --quick --csv --out page
cut -d, -f 1-13 out | is <(cut -d, -f 1-13 page/times.csv)
has out '^table,program,machine,nodes,published_seconds,seconds,.*,claim,published,measured,verdict,'
cell() {
    awk -F, -v key="$1" -v column="$2" '$2 "," $3 "," $4 == key { print $column }' page/times.csv
}
# The fitted times are the paper's. If the meter moves them, scale the profile's speed to match.
near "$(cell matmul,ipsc2,serial 6)" 62.4 0.02
near "$(cell quadrature,ncube2,serial 6)" 12.5 0.02
near "$(cell clique,ipsc2,16 9)" 12.6 1e-3
[ -z "$(cell clique,ipsc2,16 7)" ] || fail "an error is given for work that is not the paper's"

# Each time comes with the claim that covers it, whose verdict follows from the error.
has out '^4,matmul,ipsc2,serial,.*"Table 4, matmul on ipsc2: serial seconds",62\.4,[^,]*fitted.,not tested'
has out '^1,quadrature,ncube2,1,.*"Table 1, quadrature on ncube2: extra time on one node",4\.8%'
while IFS=, read -r _ program machine _ _ _ _ _ paper ours rest; do
    error=$(evaluate "abs($ours / $paper - 1)")
    verdict=$(awk -v e="$error" 'BEGIN { print (e > 0.25 ? "not " : e > 0.1 ? "partly " : "") "reproduced" }')
    [[ $rest == *"$program on $machine: speed-up on 16\","*",$verdict,1,"* ]] || fail "not $verdict: $rest"
done < <(grep -E '^[^,]*,[^,]*,[^,]*,16,[0-9]' out)
holds "$(grep -c 'speed-up on 16' page/claims.csv) == 6"
has page/matmul-ipsc2.svg neighbourhood

# The same runs are nxlab validate's, and follow the profile.
run 0 nxlab validate --csv --only 'matmul, time on 16'
has out '^ipsc2,.*,prediction,6\.7,'
near "$(tail -n 1 out | sed -E 's/.*,prediction,6\.7,([^,]*),.*/\1/')" "$(cell matmul,ipsc2,16 6)" 1e-4
run 0 nxlab validate --csv --only 'matmul, serial' --set speed=1
has out ',input,62\.4,.*,miss,'

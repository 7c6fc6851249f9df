# nxlab replay divide-and-conquer, on 1 and 16 nodes.
source "$(dirname "$0")/../../lib.sh"

run 0 nxlab replay divide-and-conquer --quick --csv --out page
diff out page/times.csv || fail "the page's table is not the one printed"
cell() {
    awk -F, -v key="$1" -v column="$2" '$2 "," $3 "," $4 == key { print $column }' page/times.csv
}
# The fitted times are the paper's. If the meter moves them, scale the profile's speed to match.
near "$(cell matmul,ipsc2,serial 6)" 62.4 0.02
near "$(cell quadrature,ncube2,serial 6)" 12.5 0.02
near "$(cell clique,ipsc2,16 9)" 12.6 1e-3
[ -z "$(cell clique,ipsc2,16 7)" ] || fail "an error is given for work that is not the paper's"
[ "$(grep -c 'tuned balancer.*,reproduced' page/claims.csv)" = 4 ] || fail "$(cat page/claims.csv)"
has page/claims.csv '^One node costs.*,reproduced'
has page/matmul-ipsc2.svg neighbourhood

# The same runs are nxlab validate's, and follow the profile.
run 0 nxlab validate --csv --only 'matmul, time on 16'
has out '^ipsc2,.*,prediction,6\.7,'
near "$(tail -n 1 out | sed -E 's/.*,prediction,6\.7,([^,]*),.*/\1/')" "$(cell matmul,ipsc2,16 6)" 1e-4
run 0 nxlab validate --csv --only 'matmul, serial' --set speed=1
has out ',input,62\.4,.*,miss,'

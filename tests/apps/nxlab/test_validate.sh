# nxlab validate, on the rows that are quick. A prediction may miss; an input may not drift.
source "$(dirname "$0")/../../lib.sh"

field() { awk -F, -v text="$1" -v n="$2" 'index($2, text) { print $n }' out; }

run 0 nxlab validate --csv --only start-up
has out '^machine,quantity,role,published,measured,error_percent,.*,note,same_source,'
near "$(field 'up to 100' 5)" 75 0.01
near "$(field longer 5)" 136 0.01

# Our values are measured, not stored.
run 0 nxlab validate --csv --only neighbours --set beta=0.8us
near "$(field neighbours 5)" 1.25 0.001
near "$(field neighbours 6)" -50 0.001
has out ',miss,'

run 0 nxlab validate --only 'routes' --out page
has out 'share a channel +input +> 7 .* holds'
has out 'cross at a node +input .* agrees'
has page/index.html 'ipsc860'
# Both sides of the aim are drawn, though the key names only one.
[ "$(grep -c 'stroke-dasharray.*L' page/errors.svg)" = 2 ] || fail "a guide is missing"

run 0 nxlab validate -m ipsc2 --only Gamma
lacks out ipsc860
has out 'threads and copies'
# 390 us and 50 bytes at 0.44 us, against 740 us.
has out '^Predictions: 1\. Median error 44\.[0-9]%, worst 44%; 0 of 1 within 10%\.$'
has out '^Inputs: 4\.'

# A benchmark whose source is not here has its recorded result, and says so.
run 0 nxlab validate --csv --only 'Dhrystone 2.1'
near "$(field Dhrystone 5)" "$(awk -F, '$2 == "Dhrystone 2.1" { print $(NF - 1) }' "$ROOT/calibration/benchmarks.csv")" 0
has out ',Recorded on'

# The files probe gets a folder of its own, which is then removed.
mkdir scratch
TMPDIR=$PWD/scratch run 0 nxlab validate --csv --only 'write rate'
near "$(field 'write rate' 5)" 7 0.01
rmdir scratch

# The level-3 rate was fitted to this run, so a change to the model or the solver needs a new fit.
run 0 nxlab validate --csv --only 'order 6000'
near "$(field '32 nodes' 5)" 640 0.01
near "$(field '56 nodes' 5)" 1500 0.01

# The rival scales the same machine's fitted rate.
run 0 nxlab validate --csv --only 'order 8000'
near "$(field LINPACK 11)" '1500 * 66 / 56' 0.001

run 0 nxlab validate -m paragon-1995
has out '^Predictions from the very program that was measured: 48\.$'
has out '^Inputs: 24\.'

run 2 nxlab validate --only 'order 12000'
has err 'add --full'
run 2 nxlab validate --only nothing-like-this

# A compiled loop sends nothing; a request and its reply make two extra hops each.
run 0 nxlab validate --sensitivity --only hop_short --csv
has out '^key,from,to,jacobi_percent,linpack_percent,loop_percent,handler_percent'
IFS=, read -r _ _ to _ _ loop handler _ < <(tail -n 1 out)
[ "$to" = '22 us' ] || fail "doubled to $to"
holds "abs($loop) < 1e-6"
near "$handler" "100 * 44 / $(nxrun -n 8 probe handler --bytes 8 | tail -n 1 | cut -d, -f3)" 0.01

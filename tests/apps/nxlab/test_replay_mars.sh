#!/usr/bin/env bash
# nxlab replay mars on a small matrix, against runs made here and the port's arithmetic.
source "$(dirname "$0")/../../lib.sh"
source "$ROOT/tests/kernels/adaptive/log.sh"

run 0 nxlab replay mars -m ipsc860 --order 256 --blocks 32 --out page
has page/claims.csv '^"A good block size is efficient.*,not reproduced'
# The cost of adapting is judged on every row of its table.
cheap=$(awk -F, 'NR > 1 && $7 < 5' page/adapting.csv | wc -l)
has page/claims.csv "^\"Adapting costs little.*reproduced,3,$cheap,"
has page/adapting-cost.svg '>83% idle<'
has page/index.html 'speed-up.svg'
IFS=, read -r _ _ _ efficiency bound naive naive_bound gain _ < <(tail -n 1 page/blocks.csv | tr -d '\r')

run 0 nxrun -n 1 invert --random 256 --block 256
alone=$(reported seconds)
run 0 nxrun -n 9 invert --random 256 --block 32
near "$efficiency" "100 * $alone / 8 / $(reported seconds)" 1e-6

# Each of 8 stages brings the whole matrix back, and a little more goes out, at 0.4 us a byte. The
# naive scheme sends out three blocks for each of a stage's 56 updates, and 8 for its panel.
near "$(reported received)" '8 * 256 * 256 * 8' 0.01
near "$bound" "100 * $alone / 8 / ($(reported sent) * 0.4e-6)" 1e-6
near "$naive_bound" "100 * $alone / 8 / (8 * (3 * 56 + 8) * 32 * 32 * 8 * 0.4e-6)" 0.02
holds "$efficiency < $bound && $naive < $naive_bound && $gain > 1.5"

# Where the server can send and receive at once, keeping blocks gains more.
run 0 nxlab replay mars -m ipsc860 --set handshake_circuits=no --order 256 --blocks 32 --table blocks
holds "$(tail -n 1 out | cut -d, -f8) > 2"

# Only where the workers are kept busy do the events find them in the middle of a unit.
run 0 nxlab replay mars -m ideal --order 192 --workers 2 --blocks 48 --csv
has out '^Folded work.*,"[1-9][0-9]* folds; 0 operations beyond.*,reproduced'
has out '^A failure.*,10 crashes repeated steps of ([1-9]|10) units,reproduced'

run 0 nxlab replay mars -m ideal --order 32 --workers 2 --blocks 8 --table blocks --uncertainty 2
has out '^machine,block,seconds,.*,gain,seconds_low,seconds_high,'
run 2 nxlab replay mars --table block
has err 'not one of claims, blocks, scaling, adapting'

run 2 nxlab replay mars --order 64 --blocks 16,65
has err 'no size may be above the order, 64'

# --uncertainty on nxlab's commands, against runs made here one at a time.
source "$(dirname "$0")/../../lib.sh"

# cell ROW COLUMN [FILE]: of the first row that starts so. No quoted cell may come before it.
cell() {
    awk -F, -v row="$1" -v name="$2" 'NR == 1 { for (i = NF; i; i--) if ($i == name) n = i }
        n && index($0, row) == 1 { print $n; exit }' "${3:-out}"
}
ends() { sort -g | sed -n '1p; $p' | paste -sd ' '; }

# A machine of which nothing is in doubt, and `doubt LINE` for one that has that one estimate.
nxrun -m ipsc860-0.1 --show-profile | sed -E 's/;.*//; /^base /d' >sure.ini
doubt() { printf '%s\n' 'format = 2' 'base = sure.ini' "$1" >doubt.ini; }

# Sweep: each draw is nxrun's, and speed-ups are taken within it.
run 0 nxlab sweep --csv -n 1,2 --set pool=1M --uncertainty 3 -j 2 --out page -- jacobi --random 8
has out '^nodes,seconds,speedup,efficiency,messages,failure,seconds_low,seconds_high,'
for nodes in 1 2; do
    nxrun -q -n $nodes --set pool=1M --uncertainty 3 --stats $nodes.json jacobi --random 8 &>/dev/null
done
near "$(cell 2, seconds_low)" "$(jq .uncertainty.seconds_low 2.json)" 1e-9
read -r low high < <(jq -s 'range(3) as $i | map(.uncertainty.seconds[$i]) | .[0] / .[1]' {1,2}.json | ends)
near "$(cell 2, speedup_low)" "$low" 1e-9
near "$(cell 2, speedup_high)" "$high" 1e-9
near "$(cell 2, high page/speedup.csv)" "$high" 1e-9
has page/speedup.gp filledcurves
has page/index.html 'not a confidence interval'

# Every CSV and figure says what made it, but for options that change no result.
made='nxlab sweep -n 1,2 --set pool=1M --uncertainty 3 -- jacobi --random 8'
for file in out page/*.csv; do
    has "$file" ',profile,settings,command$'
    has "$file" ",ipsc860,pool=1M,\"$made\"\$"
done
has page/time.svg "Profile: ipsc860, with pool=1M. Command: $made"
mv out first
run 0 nxlab sweep -n 1,2 --set pool=1M --jobs=1 --uncertainty 3 --csv -- jacobi --random 8
is out <first
run 0 nxlab sweep --csv -n 1 --vary command=8 -- jacobi --random '{command}'
has out '^nodes,command,seconds,.*,failure,nxlab_profile,nxlab_settings,nxlab_command$'

# A switch makes two machines, however many draws there are; a failure names its draw.
nxcc -O2 -DNX_PROTOTYPES -DCOUNT_RUNS -o counter "$HERE/../nxrun/programs/ledger.c"
doubt 'pool = 1M ; estimated [0 or 1M]: a test'
run 1 nxlab sweep -n 2 -m doubt.ini --uncertainty 50 -- ./counter cross
has out 'in 25 of 50 draws, such as --draw [0-9]+/50: deadlock'
holds "$(wc -l <runs) == 2"

# Gossip: with all ports the rotated gossip wins, and with one port the exchange does.
doubt 'all_ports = no ; estimated [no or yes]: a test'
gossip() { run 0 nxlab gossip -m doubt.ini -n 8 --bytes 8,16K --strategies exchange,rotated "$@"; }
gossip --csv --set all_ports=yes
fast=$(cell rotated,8,16384 seconds)
gossip --csv --uncertainty 4 --out gossip
has out '^strategy,nodes,bytes,seconds,.*,winner,status,note,.*,seconds_low,seconds_high,win_share,'
near "$(cell rotated,8,16384 seconds_low)" "$fast" 1e-9
[ "$(cell rotated,8,16384 winner) $(cell rotated,8,16384 win_share)" = 'undecided 0.5' ] || fail "$(cat out)"
[ "$(cell rotated,8,8, winner) $(cell rotated,8,8, win_share)" = 'exchange 0' ] || fail "$(cat out)"
has gossip/winners.svg undecided

# A draw carries no bytes, yet every strategy takes what it does on that machine with them.
doubt 'beta = 0.4 us ; estimated [0.4 us or 0.8 us]: a test'
sed -i 's/sure.ini/today.ini/' doubt.ini
nxrun --show-profile | sed -E 's/;.*//; /^base /d' >today.ini
for operation in gossip broadcast alltoall allreduce; do
    all=(nxlab collective "$operation" -m doubt.ini -n 8 --bytes 8,4K --csv)
    run 0 "${all[@]}" --uncertainty 2
    mv out drawn
    run 0 "${all[@]}" --set beta=0.8us
    holds "$(wc -l <out) > 6"
    while IFS=, read -r strategy nodes bytes seconds _; do
        [ "$(cell "$strategy,$nodes,$bytes," seconds_high <(sed 's/"[^"]*"/text/g' drawn))" = "$seconds" ] ||
            fail "a draw of $operation by $strategy differs, at $bytes bytes"
    done < <(tail -n +2 out)
done

# Validate: the rate is 1 / beta, and a draw that is four times out misses.
run 0 nxlab validate --csv --only neighbours --uncertainty 4 --set 'beta = 0.4 us ; estimated [0.1 us or 0.4 us]'
has out ',source,note,same_source,measured_low,measured_high,'
[ "$(cell ipsc860 verdict) $(cell ipsc860 same_source)" = 'undecided yes' ] || fail "$(cat out)"
near "$(cell ipsc860 measured_low)" 2.5 0.001
near "$(cell ipsc860 measured_high)" 10 0.001
run 0 nxlab validate --only 'of 50 bytes' --uncertainty 2 --set 'alpha_short = 400 us ; estimated [400 us or 800 us]'
has out 'Inside our intervals: 1 of 1\. Those are 9[45]% to'
run 0 nxlab validate --only 'of 50 bytes' --uncertainty 2 --set 'alpha_short = 400 us ; estimated [400 us or 600 us]'
has out 'Inside our intervals: 0 of 1'

# Replay: slow rows put the speed-up above P/2, so some of these machines give that claim.
doubt 'speed = 1 ; estimated [1 or 0.01]: a test'
run 0 nxlab replay jacobi -m doubt.ini --orders 16 --nodes 2 --set blas1_strided_startup=0 \
    --set blas1_rate=0.1Mflops --set alpha_long=20ms --uncertainty 4 --csv --out replay
has out '^speed-up starts above P/2,[^,]*,[^,]*,undecided,.*,not reproduced,0\.5,.*2 of 4, such as --draw'
lacks out '^rotations collapse.*undecided'
has replay/index.html 'draws that give it'
has replay/figure-8.csv '^[^,]*,[^,]*,series,low,high,'

run 2 nxlab sweep --uncertainty 0 -- jacobi
run 2 nxlab validate --sensitivity --uncertainty 2

# nxrun --uncertainty and --draw.
source "$(dirname "$0")/../../lib.sh"
build ledger -DCOUNT_RUNS
mv ledger counter
build ledger

# A machine whose only doubt is a start-up of 100 to 400 us, and whose code is free.
nxrun -m ipsc860-0.1 --show-profile | sed -E 's/;.*//; s/^(op_[a-z_]+) .*/\1 = 0/; /^(base|alpha_short) /d' >sure.ini
echo 'alpha_short = 200 us ; estimated [100 to 400]: a test' | cat sure.ini - >one.ini
time_of() { nxrun -q -n 2 --stats - "$@" ./ledger quiet | jq .virtual_seconds; }
at() { time_of -m one.ini --set "alpha_short=$(evaluate "$1") us"; }

# Draws are even in ratio, so the middle 90% runs from 200 / 2^0.9 to 200 * 2^0.9.
run 0 nxrun -n 2 -m one.ini --uncertainty 40 --stats s.json ./ledger quiet
near "$(jq .uncertainty.seconds_low s.json)" "$(at 107.18)" 0.03
near "$(jq .uncertainty.seconds_high s.json)" "$(at 373.21)" 0.03
near "$(jq .virtual_seconds s.json)" "$(at 200)" 1e-9
has err 'middle 90% of 40 draws \(not a confidence interval\)'
has err '^ +(9[0-9]|100)%  alpha_short$'
near "$(time_of -m one.ini --draw 7/40)" "$(jq '.uncertainty.seconds[6]' s.json)" 1e-12
run 0 nxrun -n 2 -m one.ini --uncertainty 4 ./ledger quiet
has err 'too few to tell'

# A value that the user sets is held, and then there is nothing to run again.
run 0 nxrun -n 2 -m one.ini --set alpha_short=200us --uncertainty 1000 ./counter
has err 'no estimate moves it'
is runs <<<ran
echo 'alpha_short = 200 us ; estimated: no range' | cat sure.ini - >vague.ini
run 0 nxrun -n 2 -m vague.ini --uncertainty 2 ./ledger quiet
has err 'have no range: alpha_short$'

# A draw that fails is counted and named.
sed 's/^pool .*/pool = 1M ; estimated [0 or 1M]: a test/' sure.ini >pool.ini
run 0 nxrun -n 2 -m pool.ini --uncertainty 6 ./ledger cross
has err 'undecided: 3 of 6 draws did not.*deadlock'
run 3 nxrun -n 2 -m pool.ini --draw "$(grep -oE '[0-9]/6' err)" ./ledger cross

# Each draw finds the input and the files as the nominal run did, or the program fails. What is
# left is what a plain run leaves.
mkdir scratch
echo 'a line' >input
for way in plain piped file isolated; do
    mkdir -p "$way/cfs"
    (
        cd $way
        echo old >log
        touch doomed
        export TMPDIR=$WORK/scratch
        case $way in
        plain) nxrun -n 2 --cfs cfs ../ledger files <../input ;;
        piped) echo 'a line' | nxrun -n 2 --cfs cfs --uncertainty 3 ../ledger files ;;
        file) nxrun -n 2 --cfs cfs --uncertainty 3 ../ledger files <../input ;;
        isolated) nxrun -n 2 --cfs cfs --isolate --uncertainty 3 ../ledger files <../input ;;
        esac >printed 2>../$way.err
    )
    lacks $way.err undecided
    diff -r plain $way || fail "$way draws left a trace"
done
has plain/printed '^[0-9.]+$'
has piped.err 'middle 90%'
is file.err <isolated.err
rmdir scratch

run 3 nxrun -n 2 --set pool=0 --uncertainty 3 ./ledger cross
lacks err 'middle 90%'
run 2 nxrun --uncertainty 1 ./ledger
has err 'from 2 to 1000'
run 2 nxrun --uncertainty 2 --explore 2 ./ledger
run 2 nxrun --draw 5/4 ./ledger
has err "'5/4' is not like 3/20"

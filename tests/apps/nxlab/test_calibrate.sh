# nxlab calibrate, on the probe's own output and on files as people save them.
source "$(dirname "$0")/../../lib.sh"

value() { awk -F, -v key="$1" '$1 == key { print $2 }' out; }

recovers() {
    near "$(value alpha_short)" 50 "$1"
    near "$(value alpha_long)" 210 "$1"
    near "$(value beta)" 0.7 "$1"
    near "$(value hop_short)" 17 "$1"
    near "$(value hop_long)" 25 "$1"
    near "$(value short_limit)" 128 0
}

cat >changed.ini <<END
format = 2
alpha_short = 50us
alpha_long = 210us
beta = 0.7us
hop_short = 17us
hop_long = 25us
short_limit = 128
END
nxrun -n 16 -m changed.ini probe pingpong >times.csv
run 0 nxlab calibrate times.csv --csv --out fitted.ini
recovers 0.01
has out 'the data allow 128 to 135'
cp out clean.out

# The result is a profile, and it gives the times that it was fitted to.
run 0 nxrun -n 8 -m fitted.ini probe pingpong --bytes 5000
near "$(tail -n 1 out | cut -d, -f3)" '210 + 0.7 * 5000 + 2 * 25' 0.001
has fitted.ini '^beta .*; fitted: to times.csv'

awk -v seed=12345 -f "$ROOT/tests/calibration/noise.awk" times.csv >noisy.csv
run 0 nxlab calibrate noisy.csv --csv
recovers 0.05

{
    printf '\xef\xbb\xbfTimes of Monday\r\n\r\nBytes;HOPS;Time (µs)\r\n;;\r\n'
    sed '1d; s/,/;/g; s/\./,/; s/$/\r/' times.csv
} >saved.csv
run 0 nxlab calibrate saved.csv --csv
cut -d, -f 1-6 out | is <(cut -d, -f 1-6 clean.out)
awk -F, 'NR == 1 { print "seconds,hops,bytes"; next } { print $3 "e-6," $2 "," $1 }' times.csv |
    run 0 nxlab calibrate - --csv
recovers 0.01

grep -E '^bytes|,1,' times.csv >neighbours.csv
run 0 nxlab calibrate neighbours.csv
has out '^hop_short +11 .*unsettled'
has out '^Residuals of 51 rows'

if have_shared data/picl-one-way.csv; then
    run 0 nxlab calibrate "$SHARED/data/picl-one-way.csv"
    has out 'a step at 100 bytes'
    has out '^hop_short .*unsettled'
    has out '^hop_long .*unsettled'
fi

run 0 nxlab calibrate --serial 3s --out slow.ini -- probe loops
run 0 nxrun -n 1 -m slow.ini --stats stats.json probe loops
near "$(jq .virtual_seconds stats.json)" 3 0.001
run 2 nxlab calibrate --serial 1us -- probe loops
has err 'no speed gives'
run 2 nxlab calibrate --serial 3s
has err 'needs the program'

refuses() {
    printf "$1" >bad.csv
    run 2 nxlab calibrate bad.csv --out never.ini
    has err "$2"
    [ ! -e never.ini ] || fail "a profile was written from: $1"
}
refuses 'bytes,hops,time\n8,1,75\n' "bad.csv:2: '75' needs a unit"
refuses 'bytes,hops,seconds\n8,0,1e-4\n' 'bad.csv:2: hops'
refuses 'bytes,hops,seconds\n8,1,-1\n' 'bad.csv:2: a time'
refuses 'bytes,hops,seconds\n# a remark\n8,1,1e-4\n#DIV/0!,1,1e-4\n' "bad.csv:4: '#DIV/0!'"
refuses 'bytes,seconds\n8,1e-4\n' 'no column is named hops'
refuses 'bytes,hops,seconds\n0,1,75\n50,1,95\n100,1,115\n' 'in the unit'
run 2 nxlab calibrate times.csv --out times.csv
has err 'would replace the measurements'
run 1 nxlab calibrate times.csv --out /dev/full
has err 'No space'

# The calibration under noise, and the LINPACK predictions, which need OpenBLAS to be quick.
source "$(dirname "$0")/lib.sh"

truth=(alpha_short=100us alpha_long=300us beta=0.8us hop_short=17us hop_long=25us)
run 0 nxrun -n 32 "${truth[@]/#/--set=}" probe pingpong
mv out times.csv
for seed in {1..200}; do
    awk -v seed="$((seed * 7919))" -f "$ROOT/tests/calibration/noise.awk" times.csv |
        nxlab calibrate - --csv
done >fits.csv
for setting in "${truth[@]%us}"; do
    worst=$(awk -F, -v key="${setting%=*}" -v value="${setting#*=}" '$1 == key {
        error = ($2 / value - 1) ^ 2; if (error > worst) worst = error; n++ }
        END { print 100 * sqrt(worst); exit n != 200 }' fits.csv)
    figure "calibrate, 3% noise: worst error of 200 in ${setting%=*} (%)" "$worst" '<=' 5
done

run 0 nxlab validate --full --only LINPACK --csv
has out ,prediction,
while IFS=, read -r _ quantity role _ _ error _; do
    [ "$role" != prediction ] || figure "$quantity: error (%)" "${error#-}" '<=' 10
done <out

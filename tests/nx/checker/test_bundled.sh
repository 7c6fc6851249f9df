# Our own programs make no mistake, and --check changes nothing that they print.
source "$(dirname "$0")/scenes.sh"

for program in 'jacobi --random 24 --gossip auto' 'jacobi --random 24 --gossip overlap' \
    'invert --random 60' 'collatz --up-to 3000' 'linpack 100' oscillate 'diurnal --end 300' \
    'coupled --diameter 3 --converge-at 2' 'probe handler --repeats 1' 'probe global --repeats 1' \
    'matmul --balancer steal' 'fibonacci --number 20 --grain 8 --balancer random' \
    'fibonacci --number 20 --grain 8 --balancer acwn' 'fibonacci --number 20 --grain 8'; do
    # shellcheck disable=SC2086
    unchanged 0 $program
done
printf '%s\n' 'at 10ms reclaim 1' 'at 20ms crash 2' 'at 30ms available 1-2' >script
unchanged 0 --faults script collatz --up-to 10000
run 0 nxrun -n 1 gossip --list
strategies=$(awk '{ print $1 }' out)
holds "$(wc -l <<<"$strategies") > 5"
for strategy in $strategies; do
    unchanged 0 gossip --strategy "$strategy" --bytes 2000
done

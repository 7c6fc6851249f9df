# What --check costs: on messages, on global operations, and on computing beside a watched buffer.
source "$(dirname "$0")/lib.sh"
build traffic
build overlap

cost() {
    figure "--check / plain, $1" "$(ratio 3 nxrun --check "${@:2}" / nxrun "${@:2}")" '<=' 5
}
cost 'exchange' -n 32 traffic exchange 2000
cost 'jacobi' -n 32 jacobi --random 128 --gossip overlap
for work in sums relax sort scatter; do
    cost "$work" -n 4 overlap $work
done
cost 'scatter with no cache' -n 4 -m ipsc860-0.1 overlap scatter

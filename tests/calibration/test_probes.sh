# Each probe against what the iPSC/860's figures say that it should find.
source "$(dirname "$0")/../lib.sh"

last() { grep "^$1" out | awk -F, '{ print $NF }'; }

run 0 nxrun -n 128 probe pingpong --repeats 2
for hops in 1 4 7; do
    near "$(last "0,$hops,")" "75 + 11 * ($hops - 1)" 0.0001
    near "$(last "100,$hops,")" "115 + 11 * ($hops - 1)" 0.0001
    near "$(last "101,$hops,")" "176.4 + 33 * ($hops - 1)" 0.0001
done

run 0 nxrun -n 4 probe forced --bytes 1000
near "$(last 1000,2,)" '75 + 400 + 11' 0.01
run 0 nxrun -n 2 probe exchange --bytes 100000
near "$(last 100000,1,)" 40136 0.01
run 0 nxrun -n 2 probe handler --bytes 0
holds "$(last 0,1,) > 150 && $(last 0,1,) < 200"

run 0 nxrun -n 128 probe contention
holds "$(last channel,8,) > 7 && $(last channel,8,) < 8"
near "$(last node,6,)" 1 0.001
run 0 nxrun -n 128 --set channel_contention=no probe contention
near "$(last channel,8,)" 1 0.01

# A binomial tree on 8 nodes is 3 transfers deep.
run 0 nxrun -n 8 probe global --bytes 80000
near "$(last broadcast,)" '3 * (136 + 32000)' 0.001
# Nodes that are done early must not delay the rest.
run 0 nxrun -n 32 probe global --bytes 8
near "$(last broadcast,)" '5 * (75 + 3.2)' 0.01
near "$(last gsync,)" '5 * 75' 0.03

run 0 nxrun -n 1 probe blas --repeats 2
near "$(last daxpy,512,)" 11.5 0.01
holds "$(last daxpy,16,) < $(last daxpy,32,) && $(last saxpy,512,) > $(last daxpy,512,)"
run 0 nxrun -n 1 probe loops
holds "$(last axpy,) > 3 && $(last axpy,) < 12"

run 0 nxrun -n 4 --cfs . probe files
near "$(last write,)" 7 0.01
near "$(last read,)" 8 0.01
[ ! -e probe.tmp ] || fail "the scratch file was left"
echo mine >probe.tmp
run 2 nxrun -n 4 --cfs . probe files
is probe.tmp <<<mine

run 2 nxrun -n 8 probe contention
has err 'at least 32 nodes'
run 2 nxrun -n 2 probe nonesuch

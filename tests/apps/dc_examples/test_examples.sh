# The examples' answers, overhead, speed-ups and memory. NODES="$(seq 32)" tries every size.
source "$(dirname "$0")/../../lib.sh"

seconds() {
    awk '$1 == "time" { print $2 }' out
}

gcc -O2 -o brute_clique "$HERE/programs/brute_clique.c"
run 0 nxrun -n 1 clique --edges --serial
./brute_clique <out || fail "the clique is not the largest: $(tail -n 2 out)"
clique=$(grep '^largest' out)

for balancer in steal neighbourhood random acwn; do
    for nodes in ${NODES:-3 32}; do
        run 0 nxrun -n "$nodes" partitions --balancer $balancer
        has out ' = 10474462$'
        run 0 nxrun -n "$nodes" quadrature --balancer $balancer
        holds "abs($(awk '$1 == "integral" { print $3 }' out) - 1.933154981985295) <= 1e-12"
        run 0 nxrun -n "$nodes" matmul --check --grain 20 --balancer $balancer
        has out "^0 elements differ"
        run 0 nxrun -n "$nodes" clique --balancer $balancer
        has out "^$clique$"
    done
done
run 0 nxrun -n 5 matmul --check --size 37 --grain 2
has out "^0 elements differ"
nxdc -o spoilt "$(nxdc --examples)/matmul.dc" "$HERE/../linpack/programs/wrong_dgemm.c"
run 1 nxrun -n 2 ./spoilt --check --size 4
has out "^16 elements differ"

# overhead MACHINE PROGRAM...: what one node takes beyond the serial program, in percent.
overhead() {
    run 0 nxrun -n 1 -m "$@" --serial
    serial=$(seconds)
    run 0 nxrun -n 1 -m "$@"
    evaluate "100 * ($(seconds) / $serial - 1)"
}

# Gursoy and Kale's largest is 6.6%, for matmul at grain 20 on the iPSC/2. At that grain the
# iPSC/860 does not keep within it, and the manual says by how much. The cache is off, since it
# favours blocks and so would hide the overhead.
for program in fibonacci quadrature partitions clique matmul; do
    holds "$(overhead ipsc860 --set cache_size=0 $program) <= 7"
done
holds "$(overhead ipsc2 matmul --grain 20) <= 6.6"
stated=$(grep -oP 'processor takes \K[0-9]+(?=% longer)' "$ROOT/docs/divide-and-conquer.md")
holds "abs($(overhead ipsc860 --set cache_size=0 matmul --grain 20) - $stated) < 1"
holds "$(overhead ipsc860 matmul --grain 20) < -30"

# Long tasks that are all made on one node must still reach the whole cube.
nxdc -O2 "$HERE/programs/flat.dc" -o flat
run 0 nxrun -n 1 ./flat 512
serial=$(seconds)
for balancer in steal neighbourhood random; do
    run 0 nxrun -n 16 ./flat 512 --balancer $balancer
    holds "$serial / $(seconds) > 12"
done
run 0 nxrun -n 128 ./flat 1024 --balancer steal
holds "2 * $serial / $(seconds) > 64"

# The tree grows 47 times and its depth by 8. A slow node must not be buried in seeds.
for balancer in steal neighbourhood random; do
    for number in 16 24; do
        run 0 nxrun -n 4 --set node_speeds=1,0.1 fibonacci --number $number --grain 1 \
            --balancer $balancer --chare-stats
        holds "$(sed -nE 's/.*peak ([0-9]+) bytes.*/\1/p' err) < $number * 4 * 1000"
    done
    has out ' = 46368$'
    has err ' 150050 chares'
done

# On a larger cube too, random placement costs a bounded amount for each level.
run 0 nxrun -n 16 fibonacci --number 25 --grain 1 --balancer random --chare-stats
holds "$(sed -nE 's/.*peak ([0-9]+) bytes.*/\1/p' err) < 25 * 800"

# The installed sources compile as they are.
nxdc "$(nxdc --examples)/fibonacci.dc" -o mine
run 0 nxrun -n 2 ./mine --number 25
has out ' = 75025$'
run 2 nxrun -n 8 ./mine --grain 0
[ "$(wc -l <err)" = 1 ] || fail "not one line: $(cat err)"

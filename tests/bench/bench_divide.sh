# The divide-and-conquer language: the memory of a large tree, and the cost of translating.
source "$(dirname "$0")/lib.sh"

# kilobytes BALANCER NUMBER: the peak memory of a run.
# Fibonacci 29 has 1,664,079 instances, and 20 has 21,891.
kilobytes() {
    peak nxrun -n 16 fibonacci --grain 1 --balancer "$1" --number "$2"
}
for balancer in steal neighbourhood random; do
    figure "memory of a tree 76 times larger, 16 nodes, $balancer" \
        "$(kilobytes $balancer 29) / $(kilobytes $balancer 20)" '<=' 1.2
done

cp "$(nxdc --examples)/matmul.dc" .
nxdc -O2 -save-temps -c matmul.dc
cp matmul.i translated.i
figure 'nxdc on matmul.dc / nxcc on the C that it writes' \
    "$(ratio 3 nxdc -O2 -c matmul.dc / nxcc -O2 -c translated.i)" '<=' 1.5

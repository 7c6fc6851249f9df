# How time and memory grow with the cube and the traffic.
source "$(dirname "$0")/lib.sh"
build traffic
build scale -I"$ROOT"

figure 'gsync and gdsum on 4,096 nodes, seconds' "$(wall 1 nxrun -n 4096 scale global)" '<=' 10
figure 'the same, GB' "$(peak nxrun -n 4096 scale global) / 1e6" '<=' 1

few=(nxrun -n 32 traffic exchange 5000)
many=(nxrun -n 32 traffic exchange 50000)
figure 'ten times the messages, time' "$(ratio 3 "${many[@]}" / "${few[@]}")" '<=' 11
figure 'the same, memory' "$(peak "${many[@]}") / $(peak "${few[@]}")" '<=' 1.1

figure 'matching with 100,000 messages pending / with none' \
    "$(ratio 5 nxrun -n 4 scale pending 100000 2000000 / nxrun -n 4 scale pending 0 2000000)" '<=' 1.2

for nodes in 16 128 1024; do
    figure "start-up and end, $((8 * nodes)) nodes / $nodes" \
        "$(ratio 7 nxrun -n $((8 * nodes)) traffic ring 0 / nxrun -n $nodes traffic ring 0)" '<=' 9
done
note 'the same on 8,192 nodes, seconds' "$(wall 3 nxrun -n 8192 traffic ring 0)"

# How time and memory grow with the cube, the traffic and the cores.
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

figure 'a compute-bound program, --boards 1 / --boards 2' \
    "$(ratio 5 nxrun -n 8 scale compute 100 / nxrun -n 8 --boards 2 scale compute 100)" '>=' 1.6

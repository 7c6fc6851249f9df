# What boards and isolation cost and gain, and how near the default comes to the best of them.
source "$(dirname "$0")/lib.sh"
build traffic
build scale
build_floor

# boards LABEL LEAST_GAIN NXRUN_ARGUMENTS...: a gain of 0 sets no target for it.
boards() {
    local times default
    times=$(ratio 5 nxrun --boards 2 "${@:3}" / nxrun --boards 1 "${@:3}")
    is first.out <second.out
    default=$(wall 5 nxrun "${@:3}")
    figure "$1: --boards 2 / --boards 1" "$times" '<=' 1.2
    [ "$2" = 0 ] || figure '  the gain' "1 / ($times)" '>=' "$2"
    figure '  no flag / the better of the two' \
        "$default / $(tr / '\n' <<<"$times" | sort -n | head -n 1)" '<=' 1.1
}

boards 'Jacobi, order 512' 1.4 -n 32 jacobi --random 512 --gossip overlap
boards 'LINPACK, order 3,000' 1.4 -n 32 linpack 3000
boards 'ring' 0 -n 32 traffic ring 30000
boards 'compute-bound' 1.7 -n 8 scale compute 100
boards 'Jacobi, no lookahead' 0 -n 32 --set alpha_long=75us jacobi --random 256 --gossip overlap
boards 'compute-bound, no lookahead' 0 -n 8 --set alpha_long=75us scale compute 100

for kind in 'exchange 1000' 'ring 5000'; do
    # shellcheck disable=SC2086
    seconds=$(wall 3 nxrun -n 32 --isolate traffic $kind)
    read -r messages _ <out
    figure "${kind% *}, --isolate: us a message" "$seconds * 1e6 / $messages" '<=' 25
done
if [ "$(nproc)" -gt 1 ]; then
    note 'a bare round trip between two cores, us' "$(wall 2 ./floor memory 1 8 1000000)"
fi
note 'a round trip through ZeroMQ between processes, us' "$(wall 2 ./floor ipc 1 8 20000) * 50"

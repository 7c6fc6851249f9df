# 32-bit programs beside 64-bit ones, and nodes with a handler armed beside nodes with none.
source "$(dirname "$0")/lib.sh"
nxcc -m32 --period-tools >/dev/null 2>&1 || skip "the 32-bit builds, which need 'make m32'"

for bits in 32 64; do
    build traffic -m$bits -DARMED && mv traffic armed$bits
    build traffic -m$bits && mv traffic traffic$bits
    build serve -m$bits && mv serve serve$bits
done

# compare LABEL TARGET 'PROGRAM ARGUMENT...' 'PROGRAM ARGUMENT...'
compare() {
    local times
    # shellcheck disable=SC2086
    times=$(ratio 5 nxrun -n 32 --boards 1 $3 / nxrun -n 32 --boards 1 $4)
    is first.out <second.out
    figure "$1" "$times" '<=' "$2"
}

for kind in 'exchange 3000' 'ring 15000'; do
    compare "${kind% *}: -m32 / 64-bit" 1.5 "traffic32 $kind" "traffic64 $kind"
    compare "${kind% *}, every node armed: -m32 / 64-bit" 1.5 "armed32 $kind" "armed64 $kind"
    compare "${kind% *}: every node armed / none" 1.5 "armed64 $kind" "traffic64 $kind"
done
compare 'computing, served by handlers: -m32 / 64-bit' 1.5 'serve32 handler 200' 'serve64 handler 200'
compare 'computing: served by handlers / by crecv' 1.5 'serve64 handler 200' 'serve64 none 200'

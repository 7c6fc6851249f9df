# No command reports success when its output could not be written.
source "$(dirname "$0")/../lib.sh"
PATH=$(nxcc --period-tools):$PATH
export NXCUBE_SESSION=$WORK/session

# loses COMMAND...: it fails, and says why, when standard output is full and when it is closed.
loses() {
    run 1 bash -c '"$@" >/dev/full' - "$@"
    has err 'cannot write'
    run 1 bash -c '"$@" >&-' - "$@"
    has err 'cannot write'
}

for command in nxrun nxcc nxc++ nxf77 nxdc nxlab 'nxlab sweep' 'nxlab replay jacobi' getcube load \
    'nxrun jacobi' 'nxrun --isolate -n 2 fibonacci'; do
    # shellcheck disable=SC2086
    loses $command --help
    # shellcheck disable=SC2086
    loses $command --version
done
loses nxrun --usage
loses nxrun --show-profile
loses nxcc --period-tools
loses nxcc --show-cflags
loses nxdc --examples
loses nxlab gossip --template
loses nxlab events --nodes 4 --duration 1h
loses nxrun -n 2 linpack 20
loses nxrun -n 2 --explore 2 linpack 20
run 0 getcube -t 2
loses cubeinfo

for command in 'nxrun --stats /dev/full linpack 20' 'nxrun jacobi --random 8 --eigenvalues /dev/full' \
    'nxrun invert --random 8 --inverse /dev/full'; do
    # shellcheck disable=SC2086
    run 1 $command
    has err 'cannot write /dev/full'
done

# The check of includes passes this tree, and fails one with an include upward or in a circle.
source "$(dirname "$0")/lib.sh"
cp -r "$ROOT"/{hypercube,nx,kernels,detect,calibration,apps} .
run 0 "$ROOT/.ci/includes" .

# refuses FILE HEADER MESSAGE
refuses() {
    echo "#include \"$2\"" >>"$1"
    run 1 "$ROOT/.ci/includes" .
    has err "$3"
    cp "$ROOT/$1" "$1"
}

refuses hypercube/model/network.c hypercube/engine/record.h 'network.c includes .* not below it'
refuses hypercube/run/run.c hypercube/trace/format.h 'run.c includes .* not below it'
refuses kernels/gossip/ring.c nx/core/node.h 'ring.c includes .* not below it'
refuses hypercube/engine/mailbox.c hypercube/engine/state.h 'in a circle'
refuses nx/core/clock.c nx/core/waits.h 'in a circle'

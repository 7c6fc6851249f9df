# The libraries keep to message types of their own.
source "$(dirname "$0")/../lib.sh"

build types
run 0 nxrun -n 1 ./types

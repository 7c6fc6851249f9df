# A run's shape: how it is asked for, and where it shows.
source "$(dirname "$0")/../../lib.sh"
build shapes
mv shapes node
build shapes -DHOST -host && mv shapes host
build shapes -DCONTROLLER -lnx && mv shapes controller

# shows RECTANGLE NETWORK NXRUN_ARGUMENTS...: what nx_app_rect gives, and what the machine is.
shows() {
    run 0 nxrun --stats stats --trace trace.json "${@:3}"
    tail -n 1 out | is <(echo "$1")
    sed -nE 's/^ "(topology|rows|columns)": "?([a-z0-9]+)"?,/\2/p' stats | xargs | is <(echo "$2")
}
shows 2x4 hypercube node
lacks trace.json '"name":"network"'
shows 16x32 'mesh 16 32' -m delta -n 512 node
shows 6x11 'mesh 6 11' -m paragon -n 66 node
shows 1x7 'mesh 1 7' -m delta -n 7 node
shows 1x12 'ring 1 12' --set topology=ring -n 12 node
shows 2x4 'mesh 4 4' -m delta --shape 4x4 -n 8 node
shows 1x13 'mesh 4 4' -m delta -n 13 --shape 4x4 node
shows 5x3 'torus 5 3' -m delta --set topology=torus --shape 5X3 node
has err 'on 15 nodes of delta \(5x3 torus\), with'
members='"topology":"torus","switching":"wormhole","rows":5,"columns":3'
has trace.json "\"name\":\"network\",\"args\":\{$members\}"
has trace.json "^\"otherData\".*$members"
has trace.json '"route":"0>2>14"'
run 0 nxrun -m delta --shape 2x3 --trace trace.paje node
has trace.paje '^# network: mesh 2x3, wormhole$'
has trace.paje ' 0>1>2>5 '

# A host's count gets the usual shape, unless it is the run's own. Each cube but the last is
# released while a long message is crossing it.
shows 3x4 'mesh 3 4' -m delta host 12
shows 6x2 'mesh 6 2' -m delta --shape 6x2 host 12
for switching in circuit wormhole store_and_forward; do
    shows 6x2 'torus 6 2' --set topology=torus --set switching=$switching --shape 6x2 host 30 2 12
    holds "$(grep -c '"name":"network"' trace.json) == 3"
done
shows 4x2 'mesh 4 2' -m paragon controller 4 2
shows 5x1 'mesh 5 1' -m paragon controller 4 2 -sz 5x1
shows 2x4 hypercube controller 4 2
shows 1x8 'ring 1 8' --set topology=ring controller 4 2

export NXCUBE_SESSION=$WORK/session
PATH=$(nxcc --period-tools):$PATH
run 0 ./node -sz 4x2
is out <<<2x4
run 0 getcube -- -m paragon
run 0 ./node -sz 4x2
is out <<<4x2
run 0 mexec -t '(3,2)' -f node
is out <<<3x2

run 0 nxrun -m wan --set topology=mesh node
has err "warning: the profile's values for dimension 2 need a hypercube; a mesh has only"
run 0 nxrun --set topology=mesh --set dimension_latency=0,1ms node
lacks err warning

# The longest route, at the slowest of everything, outlasts the limit on time.
slowest=(-m delta --set hop_short=1000s --set dimension_latency=1000s --set beta=1ms --shape 1x8192)
for switching in circuit wormhole store_and_forward; do
    run 4 nxrun "${slowest[@]}" --set switching=$switching --load 0:node --load 8191:node
done

refused() {
    run 2 nxrun "${@:2}" node
    has err "$1"
}
refused 'a hypercube has no rows and columns; .* -m delta' --shape 2x4
refused 'a ring has one row; write 1x8' --set topology=ring --shape 2x4
refused '9 nodes do not fit 2x4, which holds 8' -m delta -n 9 --shape 2x4
for shape in 8 0x4 4x 2x2x2 -2x4 100x100 99999999999x99999999999; do
    refused "takes ROWSxCOLUMNS, .* not '$shape'" -m delta --shape=$shape
done
refused "'tree' is not hypercube, mesh, torus or ring" --set topology=tree
refused "'packet' is not circuit, wormhole or store_and_forward" --set switching=packet

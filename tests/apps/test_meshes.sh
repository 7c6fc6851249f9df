# The bundled programs and nxlab's commands, on machines that are not cubes.
source "$(dirname "$0")/../lib.sh"

# hops_of TYPES: the distinct lengths of the routes of the traced messages with such a type.
hops_of() {
    grep -E "\"arrived\".*\"type\":($1)," t.json | sed -E 's/.*"route":"([^"]*)".*/\1/' |
        awk -F'>' '{ print NF - 1 }' | sort -nu | paste -sd ' '
}

# Jacobi's columns move between neighbours, and its answer is the cube's.
run 0 nxrun -n 12 jacobi --random 24 --eigenvalues cube.txt
for shape in 3x4 4x3; do
    run 0 nxrun -m delta --shape $shape --trace t.json jacobi --random 24 --eigenvalues mesh.txt
    cmp cube.txt mesh.txt
    hops_of '91000000[12]' | is <(echo 1)
done

# So do the detector's messages, unless it is told to use the cube's tree.
for tree in machine cube; do
    run 0 nxrun -m paragon --shape 3x4 --trace t.json oscillate --tree $tree
    hops_of 2 >$tree
done
is machine <<<1
is cube <<<'1 2'

build neighbours -lchare -lprogram
while read -r topology expected; do
    run 0 nxrun -n 12 --set topology="$topology" ./neighbours </dev/null
    is out <<<"$expected"
done <<END
hypercube 1 2 4 8
mesh 1 4
torus 3 1 8 4
ring 11 1
END
for balancer in acwn neighbourhood steal; do
    for topology in mesh torus ring; do
        run 0 nxrun -m delta --set topology=$topology -n 7 fibonacci --number 24 --grain 14 --balancer $balancer
        has out 46368
    done
done

# LINPACK's grid is the mesh, so no message turns a corner. Node n is in row n / 5.
run 0 nxrun -m paragon --shape 3x5 --trace t.json linpack 100 --block 8
has out 'on 3 x 5 nodes'
grep -E '"arrived".*"type":[0-9]{1,2},' t.json | sed -E 's/.*"tid":([0-9]+).*"from":([0-9]+).*/\1 \2/' |
    awk '{ print (int($1 / 5) == int($2 / 5)) + ($1 % 5 == $2 % 5) }' | sort -u | is <(echo 1)

# The probe's distances are the machine's, or the fit would not give back the cost of a hop.
fitted() { awk -F, -v key="$1" '$1 == key { print $2 }' out; }
for network in 'mesh 5x9 wormhole' 'torus 5x6 store_and_forward' 'ring 1x40 circuit'; do
    read -r topology shape switching <<<"$network"
    machine=(-m delta --set topology="$topology" --set switching="$switching")
    run 0 nxrun "${machine[@]}" --set hop_short=3us --set beta=0.2us --shape "$shape" probe pingpong --repeats 1
    mv out times.csv
    run 0 nxlab calibrate "${machine[@]}" --csv times.csv
    near "$(fitted hop_short)" 3 0.001
    near "$(fitted beta)" 0.2 0.001
done
has times.csv '^0,20,'

# Times that are faster than the base's links raise those too.
run 0 nxrun -m paragon -n 4 --set beta=100MB/s probe pingpong --repeats 1
mv out times.csv
run 0 nxlab calibrate -m delta times.csv --out fast.ini
run 0 nxrun -m fast.ini -n 2 probe pingpong --bytes 100000
near "$(tail -n 1 out | cut -d, -f3)" "$(grep '^100000,1,' times.csv | cut -d, -f3)" 0.001

# Five routes of 10 MB/s halve each other's rate on a link of 25, and crossing costs nothing.
run 0 nxrun -m delta --set beta=10MB/s --shape 3x12 probe contention --bytes 100000
near "$(awk -F, '$1 == "channel" && $2 == 5 { print $6 }' out)" 2 0.02
near "$(awk -F, '$1 == "node" && $2 == 4 { print $6 }' out)" 1 0.001

# A sweep's shapes are nxrun's.
run 0 nxlab sweep -m delta --vary shape=1x8,2x4 --csv -- linpack 60
mv out sweep.csv
for shape in 1x8 2x4; do
    run 0 nxrun -m delta --shape $shape --stats stats.json linpack 60
    near "$(awk -F, -v shape=$shape '$1 == 8 && $2 == shape { print $3 }' sweep.csv)" \
        "$(jq .virtual_seconds stats.json)" 1e-5
done
run 2 nxlab sweep -m delta --shape 2x2 --nodes 2,8 -- linpack 60
has err 'holds only 4 nodes'
run 2 nxlab sweep --shape 2x2 -- linpack 60
has err 'a hypercube has no rows and columns'
run 2 nxlab sweep -m delta --vary shape=4 -- linpack 60
has err 'takes ROWSxCOLUMNS'
run 0 nxlab detect -m paragon --shape 2x3 --runs 2
has out 'on 6 nodes of paragon'

# Files that the release wrote are still read, and today's still have all that those had.
source "$(dirname "$0")/release.sh"
build traffic -g

# shape FILE.json: each path to a value, with that value's type.
shape() {
    jq -r 'paths(type | . != "object" and . != "array") as $path |
        "\($path | map(strings) | join(".")) \(getpath($path) | type)"' "$1" | sort -u
}

# keeps OLD NEW: the first file has some lines, and the second has them all.
keeps() {
    has "$1" .
    comm -23 <(sort -u "$1") <(sort -u "$2") >lost
    is lost </dev/null
}

# Profiles
values() {
    sed -E '/^(;|\[|$|base |format )/d; s/ *;.*//; s/ +/ /g' "$1"
}
for profile in ipsc860.ini wan.ini; do
    run 0 nxrun -m $profile --show-profile
    values $profile >old
    keeps old <(values out)
done
for machine in ipsc860 ipsc2 ncube2 ideal lan wan; do
    run 0 nxrun -m $machine -n 2 ./traffic
done

# Statistics and traces
run 0 nxrun -m ipsc860.ini -n 2 --stats now.json --stats-interval 0.01 ./traffic
shape stats.json >old
keeps old <(shape now.json)
run 0 nxrun -m ipsc860.ini -n 2 --trace now.json ./traffic
shape trace.json >old
keeps old <(shape now.json)
run 0 nxrun -m ipsc860.ini -n 2 --trace now.paje ./traffic
keeps paje-definitions now.paje
run 0 nxlab report --csv trace.json
cut -d, -f 1-7 out | is report.csv
run 0 nxlab report trace.json --out page
has page/index.html 'traffic\.c:16'

# Checkpoints, each of a run that was cut short.
run 0 nxrun -n 4 collatz --up-to 10000 --checkpoint collatz.checkpoint
has out '^longest +6171 starts a chain of 262 terms'
has out '^restored +136100 '
has out '^operations +723566$'
run 0 nxrun -n 2 invert --random 12 --block 4 --checkpoint invert.checkpoint
has out '^restored +896 '
holds "$(awk '$1 == "residual" { print $2 }' out) < 1e-13"

# A fault script of nxlab events
run 0 nxrun -n 4 --faults events.faults collatz --up-to 10000
has out '^longest +6171 '
has out '^redone +[1-9]'

# A session: four nodes of an iPSC/2, of which two are halted.
sed "s|FOLDER|$WORK|" session.json >session
run 0 cubeinfo
has out '^old: 4 nodes'
has out 'node 3: .*/traffic \(halted\)'
run 0 startcube
run 0 waitcube
has err 'on 4 nodes of ipsc2'

# A user's strategy, in both programs that take one.
run 0 nxlab gossip --csv --strategy-file strategy.c --strategies ring --nodes 5 --bytes 200
has out '^mine,5,200,0\.00'
nxcc -o own_jacobi strategy.c -ljacobi_main
run 0 nxrun -n 4 ./own_jacobi --random 16 --gossip mine
has out '^converged'

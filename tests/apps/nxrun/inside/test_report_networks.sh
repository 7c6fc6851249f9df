# The report on other topologies and kinds of switching. Each scene sends 100,000 bytes at a time.
source "$(dirname "$0")/scenes.sh"

delta=(-m delta --set beta=10MB/s --set link_beta=25MB/s)
busy_seconds() {
    awk -F, -v name="$1" -v end="$(jq .virtual_seconds stats.json)" \
        '$1 == name { print $3 * end / 100 }' page/channels.csv
}

# Four messages of 10 ms share a link that carries each in 4 ms, so they take 16 ms.
reported 0 "${delta[@]}" --shape 2x8 ./scenes bridge
has out 'on 16 nodes of delta, a wormhole mesh of 2 by 8$'
has out '^1\. 6.% of the run is messages crossing the mesh\.$'
has out '^2\. 3.% of the run is lost by sharing the channel from node 3 to node 4\.$'
near "$(busy_seconds 'the channel from node 3 to node 4')" 0.016 0.001
near "$(busy_seconds 'the channel from node 0 to node 1')" 0.004 0.001
near "$(busy_seconds 'the port out of node 0')" 0.010 0.001

reported 0 "${delta[@]}" -n 8 ./scenes funnel
has out '^1\. ..% of the run is lost by sharing the port into node 0\.$'
near "$(awk -F, '$3 == "channel shared or taken" { print $2 - $1 }' page/path.csv)" 60e6 0.001

# A machine with one protocol is not advised to avoid handshakes.
reported 0 "${delta[@]}" -n 2 ./scenes chatter
has out 'is the set-up, hops and latency of messages'
lacks out 'force type'

# Three stored hops take three transfers, and the sender is free after the first.
stored=("${delta[@]}" --set switching=store_and_forward)
reported 0 "${stored[@]}" --shape 1x4 ./scenes onward
near "$(on_path 'crossing the mesh' 0)" 0.010 0.01
near "$(on_path computing 0)" 0.5 0.001
holds "$(on_path waiting 0) == 0"
reported 0 "${stored[@]}" --shape 1x4 ./scenes funnel
near "$(busy_seconds 'the channel from node 1 to node 0')" 0.030 0.01
reported 0 "${stored[@]}" --shape 8x1 ./scenes bridge
holds "$(on_path 'crossing the mesh' 0) > 0.0399"

# From node 0 to the last is one hop west and one north, both round the back.
reported 0 --set topology=torus --shape 4x4 ./scenes onward
grep -o '^the channel[^,]*' page/channels.csv | sort |
    is <(printf 'the channel from node %s\n' '0 to node 3' '3 to node 15')

for topology in hypercube mesh torus ring; do
    for switching in circuit wormhole store_and_forward; do
        for machine in ipsc860 delta; do
            reported 0 -n 9 -m $machine --set topology=$topology --set switching=$switching ./scenes mixture
            holds "$(awk -F, '$3 == "waiting" { n++ } END { print n + 0 }' page/path.csv) == 0"
        done
    done
done

# The same trace with its keys sorted, which puts the summary first.
reported 0 -m delta -n 12 ./scenes mixture
cp out expected
jq -S . t.json >sorted.json
run 0 nxlab report sorted.json
is out <expected

# A run with no message still has its shape.
reported 0 -m delta --shape 1x1 ./scenes straggler
has out 'mesh of 1 by 1$'

build reshaper -host
run 0 nxrun -m delta --trace t.json ./reshaper
run 0 nxlab report t.json --out page
has out 'mesh of 4 by 2$'
has out 'crossed the machine in an earlier shape'
has page/channels.csv '^the channel from node 0 to node 2,'
lacks page/channels.csv '^the channel from node 3 to node 4,'

sed 's/"topology":"mesh"/"topology":"tree"/' t.json >bad.json
run 2 nxlab report bad.json
has err 'kind of network'
sed 's/"rows":4/"rows":0/' t.json >bad.json
run 2 nxlab report bad.json
has err '0x2 is outside'

source "$(dirname "$0")/scenes.sh"

reported 0 -n 16 ./scenes channel
has out '^1\. 7.% of the run is waiting for the channel from node 4 to node 6\.$'
near "$(on_path computing 14)" 0.05 0.01
has out '^The busiest pair is node 4 to node 6\.$'
has page/channels.csv '^the channel from node 4 to node 6,.*,"node 4 to node 6 \(100%\), node 5 to node 14 \(under 1%\)"$'

reported 0 -n 8 ./scenes straggler
has out '^1\. 99% of the run is node 5 computing\.$'
has out "comes before gsync at $(at meet)\."
near "$(on_path computing 5)" 0.1 0.001
near "$(awk -F, '$1 == 0 { print $5 }' page/nodes.csv)" "$(jq '.nodes[0].wait_seconds' stats.json)" 1e-6

# Six of the seven messages go before the last, and the queue reaches back into other channels.
reported 0 -n 8 ./scenes funnel
has out '^1\. 86% of the run is waiting for the port into node 0\.$'

# The queue hides a straggler, which is named all the same.
reported 0 -n 8 ./scenes masked
has out 'Node 1 computes for 20% of the run and the others for 7% on average'

reported 0 -n 2 ./scenes chatter
has out "^1\. .* NX's own work of sending and receiving"
has page/calls.csv "^csend at $(at chat),.*,400,3200\$"

# With no buffers the sender waits for the receiver, and only then computes.
reported 0 -n 2 --set pool=0 ./scenes late
near "$(on_path computing 1)" 0.05 0.001
near "$(on_path computing 0)" 0.01 0.001
has out '1 message waited for the receiver'
reported 0 -n 2 ./scenes late
holds "$(on_path computing 0) == 0"

reported 0 -n 2 ./scenes spin
near "$(on_path computing 0)" 0.5 0.001
holds "$(on_path polling 1) < 20e-6"

reported 0 -n 8 ./scenes broadcast
awk -F, '$3 == "crossing the cube" { print $4, $5 }' page/path.csv | is <(printf '0 4\n4 6\n6 7\n')

build loader -host
reported 0 ./loader
near "$(on_path computing host)" 0.5 0.01
near "$(on_path computing 5)" 0.1 0.001
has out '^1\. 62\..% of the run is loading programs onto the nodes\.$'
has out '^   It takes 500 ms, or 83% of the time apart from loading\.'
has out '^The nodes ran for 101 ms of it\.$'
holds "$(grep -c '^1\.500[0-9]*,[0-7],loaded,scenes$' page/events.csv) == 8"

# Many queues, of which the worst is only a part.
reported 0 -n 128 ./scenes funnel
reported 0 -n 128 ./scenes mixture

for machine in ideal ncube2 lan; do
    reported 0 -n 7 -m $machine --seed 1 ./scenes mixture
done
reported 0 -n 1 ./scenes straggler
reported 0 -n 8 jacobi --random 16
run 3 nxrun -n 4 --set pool=0 ./scenes deadlock
sed 's/^nxrun: //' err >said
reported 3 -n 4 --set pool=0 ./scenes deadlock
sed -n 3,6p out | is said
lacks out 'would|force type'
has out 'did not end well: deadlocked, with status 3'
has out '2 messages never arrived'
reported 1 -n 4 ./scenes crash
has out 'a node failed'
has page/events.csv ",1,failed,\"crashed: Segmentation fault.* at $(at wild)\""
has page/events.csv ",0,unfinished,\"gsync, at $(at orphaned)\""
reported 4 -n 4 --time-limit 0.2 ./scenes endless
printf 'at 3ms crash 2\nat 5ms available 2\n' >faults
reported 4 -n 8 --time-limit 0.02 --faults faults ./scenes mixture

lacks page/nodes.csv '^host'

# The same trace, as other tools leave it.
run 0 nxlab report t.json
cp out expected
jq -S . t.json | sed '1s/^/\xEF\xBB\xBF/; s/$/\r/' >pretty.json
run 0 nxlab report - <pretty.json
is out <expected

refused() {
    run 2 nxlab report "$1" --out page
    has err "$2"
}
head -c 20000 t.json >bad.json
refused bad.json '^nxlab: bad.json:[0-9]+: the file is cut short'
sed 's/"nxcube_trace":2/"nxcube_trace":3/' t.json >bad.json
refused bad.json 'has version 3'
sed 's/"id":[0-9]*,"name":"received"/"id":99999,"name":"received"/' t.json >bad.json
refused bad.json 'a message that was not sent'
sed '40s/"ts":[0-9.]*/"ts":-1/' t.json >bad.json
refused bad.json 'bad.json:40: .* not -1'
: >bad.json
refused bad.json 'is empty'
truncate -s 5G bad.json
refused bad.json 'limit of 4 GB'
run 0 nxrun -n 2 --trace t.paje ./scenes late
refused t.paje 'nxrun --trace FILE.json'
refused stats.json 'not a trace'
refused absent.json 'No such file'
refused page 'Is a directory'
[ -s page/index.html ] || fail 'a refusal removed the older page'
cp t.json page/index.html
refused page/index.html 'index.html'
cmp t.json page/index.html
run 2 nxlab report

build_awkward
run 0 nxrun -n 2 --trace t.json "./$AWKWARD" late
run 0 nxlab report t.json --out page
lacks page/index.html '<img'
for file in calls path; do
    grep -qF "\"crecv at ${AWKWARD//\"/\"\"}.c:" page/$file.csv || fail "$file.csv lacks the name"
done

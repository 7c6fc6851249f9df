source "$(dirname "$0")/scenes.sh"

# traced STATUS ARGUMENTS...: both traces agree with --stats, which tracing leaves as it was.
traced() {
    run "$1" nxrun --stats plain.json "${@:2}"
    for trace in t.json t.paje; do
        run "$1" nxrun --stats stats.json --trace $trace "${@:2}"
        cmp plain.json stats.json || fail "tracing changed the run: $*"
    done
    pj_dump -u -l 9 t.paje >dump || fail "pj_dump refused the trace of: $*"
    local expected
    # --stats counts a notice of a scripted event as 8 bytes from the host.
    expected=$(jq -r --argjson notices "$(grep -c '"name":"notice"' t.json || true)" \
        '"\(.messages - $notices) \(.bytes - 8 * $notices) \(.dropped)"' stats.json)
    awk -F', ' '$1 == "Link" { n++; bytes += $12 } $1 == "Event" && $3 == "Loss" { lost++ }
        END { print n + 0, bytes + 0, lost + 0 }' dump | is <(echo "$expected")
    jq -r '[.traceEvents[] | select(.name == "arrived" or .name == "undelivered").args.bytes] as $all
        | "\($all | length) \($all | add // 0) \([.traceEvents[] | select(.name == "dropped")] | length)"
        ' t.json | is <(echo "$expected")
    # A span is exact to a nanosecond.
    near "$(awk -F', ' '$1 == "State" && $8 == "wait" { sum += $6 } END { printf "%.9f", sum + 1e-3 }' dump)" \
        "$(jq '[.nodes[].wait_seconds] | add + 1e-3' stats.json)" 1e-4
    jq -e --slurpfile stats stats.json '
        def total(f): [.traceEvents[] | f] | add // 0;
        def is($seconds): . - 1e6 * $seconds | fabs < 0.2;
        (.otherData.end | is($stats[0].virtual_seconds)) and
        (total(select(.cat == "wait").dur) | is([$stats[0].nodes[].wait_seconds] | add)) and
        (total(.args.waits[]?.dur) | is($stats[0].channel_wait_seconds)) and
        total(select(.cat == "program") | if .dur then 1 else -1 end) == 0' t.json >/dev/null ||
        fail "t.json disagrees with --stats for: $*"
    imports t.json | is /dev/null
    for layout in '--shorten-horizons 1' "${LAYOUT:---boards 2}"; do
        # shellcheck disable=SC2086
        run "$1" nxrun $layout --trace other.json "${@:2}"
        cmp t.json other.json || fail "$layout changes the trace of: $*"
    done
}

count() {
    jq "[.traceEvents[] | select($1)] | length" t.json
}

LAYOUT=--isolate traced 0 -n 7 --seed 3 ./scenes mixture
LAYOUT='--boards 3 --shorten-horizons 2' traced 0 -n 8 ./scenes mixture
holds "$(count ".ph == \"X\" and .cat == \"handler\" and .name == \"hrecv at $(at arm)\"") == 8 * 6"
holds "$(count ".cat == \"send\" and .name == \"csend at $(at reply)\"") == 8 * 6"
holds "$(count '.ph == "s"') == $(count '.ph == "f"')"
has dump "^State, node 3, Activity, .*, handler, hrecv, $(at arm)\$"

# Half a second of polling is 100,000 calls, and one span.
traced 0 -n 2 ./scenes spin
holds "$(count '.cat == "poll"') == 1"
holds "$(count ".name == \"iprobe at $(at spin)\" and .dur > 499000") == 1"

traced 0 -n 16 ./scenes channel
holds "$(count '.args.route == "5>4>6>14" and .args.waits[0].for == "4>6"') == 5"
has dump '^Link, .*, node 5, node 14, [0-9]+, 1, 8, 5>4>6>14, 4>6=0\.039[0-9]*, arrived$'

traced 0 -n 2 ./scenes careless
holds "$(count '.name == "dropped" and .args.type == 1073741824') == 1"

LAYOUT=--isolate traced 3 -n 4 --set pool=0 ./scenes deadlock
holds "$(count '.name == "undelivered"') == 2"
holds "$(count ".args.ending == \"unfinished\" and .args.how == \"crecv(type 8), at $(at stuck)\"") == 2"
LAYOUT=--isolate traced 1 -n 4 ./scenes crash
LAYOUT=--isolate traced 4 -n 4 --time-limit 0.25 ./scenes endless
holds "$(count '.args.how == "killed by node 0" and .tid == 1 and .dur < 200000') == 1"
printf 'at 3ms crash 2\nat 5ms available 2\n' >faults
traced 4 -n 8 --time-limit 0.02 --faults faults ./scenes mixture
holds "$(count '.ph == "X" and .cat == "program" and .tid == 2') == 2"

build_fates
LAYOUT=--isolate traced 0 "${FATES[@]}"
jq -r '.traceEvents[] | select(.ph == "i" and .id) | "\(.id) \(.name) \(.args.cause // "-")"' t.json |
    sort | is <(printf '%s\n' '1 dropped fault script' '2 received -' '3 unreceived -' \
    '4 dropped force type' '5 discarded flushed' '6 discarded killcube' '7 unreceived -' '8 dropped node down')
has dump '^Event, node 2, Ending, .*, killed: killed by node 0$'
has dump '^Event, node 1, Script, .*, reclaim 1$'
lacks dump host

# The check of imports finds fault with a program as B and E, which is how version 1 had it.
jq '.traceEvents[] |= if .cat != "program" then . elif .dur then {ph: "E", tid, ts: (.ts + .dur)}
    else .ph = "B" end' t.json >paired.json
imports paired.json >errors
has errors misplaced_end_event

# More events at one moment than Perfetto can stack.
run 3 nxrun -n 600 -m ideal --trace t.json ./scenes unheard
imports t.json | is /dev/null
sed 's/^{"ph":"M"\(.*"name":"unreceived"\)/{"ph":"i"\1/' t.json >stacked.json
imports stacked.json >errors
has errors slice_max_depth_exceeded
run 0 nxlab report t.json
has out '^599 messages arrived, but never got received'

# has_draft PID: the process has written to a file that has no name yet.
has_draft() {
    find -L "/proc/$1/fd" -type f -links 0 -size +100 2>/dev/null | grep -q .
}

# A signal leaves a whole file. The trace's draft shows that the run has begun.
nxrun -n 4 --trace cut.paje ./scenes endless 2>err &
eventually has_draft $!
kill $!
wait $! || true
pj_dump -q cut.paje || fail "an interrupted run left a broken trace"
nxrun -n 4 --trace killed.paje ./scenes endless &
eventually has_draft $!
kill -9 $!
timeout 20 bash -c 'while compgen -G "killed.*"; do sleep 0.01; done' >out || fail "a draft is left"

build_awkward
traced 0 -n 2 "./$AWKWARD" late
jq -r '.traceEvents[] | select(.cat == "program" and .ph == "X").name' t.json | uniq | is <(echo "$AWKWARD")
grep -qF -- "${AWKWARD//\"/\'}.c:" dump || fail "the source's name is not in the dump"
cp scenes $'caf\xe9\n'
traced 0 -n 2 $'./caf\xe9\n' late

echo older >kept.json
run 2 nxrun --trace kept.json ./absent
is kept.json <<<older
run 2 nxrun --trace t.txt ./scenes late
has err 'must end in .json or .paje'
run 2 nxrun --trace absent/t.json ./scenes late
run 2 nxrun --trace t.json --stats t.json ./scenes late
ln -s /dev/full full.json
run 1 nxrun -n 2 --trace full.json ./scenes late
has err 'cannot write full.json: No space'
! ls ./*.part* 2>/dev/null || fail "a draft was left behind"

source "$(dirname "$0")/scenes.sh"
command -v chromium >/dev/null || skip 'no chromium'

build_awkward
run 0 nxrun -n 16 --stats stats.json --trace t.json "./$AWKWARD" channel '</script>{{data}}'
run 0 nxlab report t.json --out page
# Nothing but the page itself comes along.
{ cat page/index.html; echo '<script>'; cat "$HERE/visitor.js"; echo '</script>'; } >visited.html

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$WORK/profile")
[ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
run 0 chromium "${flags[@]}" --enable-logging=stderr --window-size=1400,900 \
    --virtual-time-budget=5000 --dump-dom "file://$WORK/visited.html"
lacks err 'Uncaught|Content Security'
sed -n 's/^seen //p' out >seen

# Node 4 sends 100,000 bytes to node 6 five times, and node 5's message to node 14 waits behind it.
saw() {
    grep -qxF -- "$1" seen || fail "did not see '$1' in:"$'\n'"$(cat seen)"
}
saw "heading: ./$AWKWARD channel </script>{{data}}"
saw 'images: 0'
saw 'requests: 0'
saw 'blank: 0'
has seen '^finding: 7.% of the run is waiting for the channel from node 4 to node 6\.$'

bounds() {
    sed -En "s/^$1: ([0-9.]+) ?m?s? to ([0-9.]+) ms.*/\1 \2/p" seen
}
read -r _ end < <(bounds whole)
read -r from to < <(bounds zoomed)
read -r moved _ < <(bounds moved)
near "$end" "1000 * $(jq .virtual_seconds stats.json)" 0.01
near "$from" "$end / 3" 0.01
near "$to" "2 * $end / 3" 0.01
near "$moved" "$from - ($to - $from) / 5" 0.01
saw 'linked: 5.0 ms to 35.0 ms (30.0 ms)'

has seen '^lane: node 5 \| waiting, 3.\.. ms \| in csend at '
grep '^lane:' seen | grep -qF "csend at $AWKWARD.c:" || fail "the tip changed the source's name"
saw 'lane colour: 227,230,235,255'
has seen '^path: critical path: node 5 to node 14 \| channel taken, 3.\.. ms'
saw 'path colour: 213,69,27,255'
saw 'traffic: node 5 to node 14 | 5 messages, 40 bytes'
has seen '^cube: from node 4 to node 6 \| 15 messages, busy for 7.\..% of the run'
has seen '^share: node 15 \| 99\..% waiting'

# On a torus, the route from node 0 to the last leaves by the west edge, and comes in at the east.
run 0 nxrun -m delta --set topology=torus --shape 16x32 --trace t.json "./$AWKWARD" onward
run 0 nxlab report t.json --out page
cat page/index.html - >visited.html <<'END'
<script>
const chart = element("channels"), {step} = meshFrame(chart.clientWidth, chart.clientHeight - 34);
const found = {};
for (let y = 0; y < 3 * step; y += 3) {
    for (let x = 0; x < 3 * step; x += 3) {
        for (const [side, at] of [["west", x], ["east", chart.clientWidth - x]]) {
            const channel = channelAt(at, y);
            if (run.channels.messages[channel]) found[`${side} ${ends(channel).join(">")}`] = true;
        }
    }
}
document.title = Object.keys(found).sort().join(", ").replaceAll(">", " to ");
</script>
END
run 0 chromium "${flags[@]}" --enable-logging=stderr --window-size=1400,900 --dump-dom "file://$WORK/visited.html"
lacks err 'Uncaught|Content Security'
has out '<title>east 0 to 31, east 31 to 511, west 0 to 31</title>'

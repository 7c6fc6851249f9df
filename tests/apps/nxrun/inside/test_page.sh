# The report's page at a laptop's width, by pointer and by keyboard.
source "$(dirname "$0")/page.sh"

# Node 4 sends 100,000 bytes to node 6 five times, and node 5's message to node 14 waits behind it.
build_awkward
page 0 -n 16 "./$AWKWARD" channel '</script>{{data}}'
# Nothing but the page itself comes along.
cp page/index.html alone.html
visit alone.html $LAPTOP
shoot laptop 3300
look 'one("h1").textContent'
is seen <<<"./$AWKWARD channel </script>{{data}}"
sees 'document.images.length + performance.getEntriesByType("resource").length' '^0$'
sees 'all("section > canvas, #lanes").map(it => new Set(new Uint32Array(
    it.getContext("2d").getImageData(0, 0, it.width, it.height).data.buffer)).size > 7)' '^(true,?){6}$'
sees 'one(".headline").textContent' \
    '^The run took 25. ms, and 7.% of that is waiting for the channel from node 4 to node 6\.$'
sees 'one("#answer").getBoundingClientRect().bottom < innerHeight' true
sees 'all("#contents a").map(it => !!one(it.hash))' '^(true,?){8,}$'
sees 'one("#pairs tr:nth-child(2)").innerText' '^4\s6\s10\s500000\s100\.0%\scsend at '
sees 'one("#legend").innerText' 'critical path.*message'

# Keys work with nothing clicked.
view() {
    look '[view.from / run.end, view.to / run.end].map(share => share.toFixed(2)).join(" ")'
    is seen <<<"$1"
}
press +
view '0.25 0.75'
press ArrowLeft
view '0.15 0.65'
press 0
view '0.00 1.00'
look 'run.end'
near "$SEEN" "1e9 * $(jq .virtual_seconds stats.json)" 1e-6

look 'location.hash = "#5000-35000"'
sees 'one("#showing").value' '^5\.0 ms to 35\.0 ms \(30\.0 ms\)$'
point '#lanes' 'xOf(8e6)' 'yOf(5) - 8'
sees "$TIP" '^node 5 \| waiting, 3.\.. ms \| in csend at '
grep -qF "csend at $AWKWARD.c:" seen || fail "the tip changed the source's name"
colour() {
    sees "one('$1').getContext('2d').getImageData($2, $3, 1, 1).data" "^$4,255\$"
}
colour '#lanes' 'xOf(8e6)' 'yOf(5) - 8' 227,230,235
colour '#ruler' 'xOf(8e6)' 40 213,69,27
point '#ruler' 'xOf(20e6)' 40
sees "$TIP" '^critical path: node 5 to node 14 \| channel taken, 3.\.. ms .* at the channel from node 4 to node 6$'

# The path's own line answers too, and the tip follows the view while the pointer rests.
look 'location.hash = "#42000-48000"'
point '#lanes' 'it.clientWidth / 2' 'yOf(14) + 10'
sees "$TIP" '^critical path: node 14 \| computing, 10\.0 ms'
shoot path
press ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft
sees "$TIP" '^node 14 \| waiting'

point '#traffic' '(({left, cell}) => left + 14.5 * cell)(matrixFrame())' \
    '(({top, cell}) => top + 5.5 * cell)(matrixFrame())'
sees "$TIP" '^node 5 to node 14 \| 5 messages, 40 bytes$'
point '#channels' 'placeOfChannel(4 * run.ways + 1).x' 'placeOfChannel(4 * run.ways + 1).y'
sees "$TIP" '^from node 4 to node 6 \| 15 messages, busy for 7.\..% of the run .*% node 4 to node 6 .*% node 5 to node 14$'
point '#utilisation' 'it.clientWidth - 2' 100
sees "$TIP" '^node 15 \| 99\..% waiting'
point '#overview' 100 30
sees "$TIP" '^all nodes, at .*% waiting'

# Every chart gives up its marks to the keyboard alone.
visit alone.html $LAPTOP
point h1 0 0
for chart in 'overview all nodes, at' 'ruler critical path: node' 'lanes node 0 \| ' \
    'utilisation node 0 \| ' 'traffic node 4 to node 6 \| 10 messages' 'channels from node 4 to node 6'; do
    tab_to "#${chart%% *}"
    press n n p
    sees "$TIP" "^${chart#* }"
done
shoot keys
has_no_errors

# On a torus, the route from node 0 to the last leaves by the west edge, and comes in at the east.
page 0 -m delta --set topology=torus --shape 16x32 ./scenes onward
visit page/index.html $LAPTOP
sees '(chart => {
    const {step} = meshFrame(chart.clientWidth, chart.clientHeight - 34), found = new Set();
    for (let y = 0; y < 3 * step; y += 3) for (let x = 0; x < 3 * step; x += 3) {
        for (const [side, at] of [["west", x], ["east", chart.clientWidth - x]]) {
            const channel = channelAt(at, y);
            if (run.channels.messages[channel]) found.add(`${side} ${ends(channel).join(">")}`);
        }
    }
    return [...found].sort();
})(one("#channels"))' '^east 0>31,east 31>511,west 0>31$'

# Any node of 512 can be found, and its address is a link to it.
press / 5 1 2 Enter
sees 'one("#find").validationMessage' 'The nodes are 0 to 511'
look 'one("#find").select()'
press 5 1 1 Enter
sees 'one("#chosen-facts").textContent' 'It was sent 1 message of 100,000 bytes, all from node 0\.'
sees '(y => y > 0 && y < innerHeight)(one("#lanes").getBoundingClientRect().top + yOf(511))' true
shoot found
press ArrowUp
sees 'one("#chosen-name").textContent' '^node 510$'
visit 'page/index.html#node=300' $LAPTOP
point '#lanes' 200 'yOf(300)'
sees "$TIP" '^node 300 '
has_no_errors

# From a run to its page: what became of messages and programs, on a laptop and on a phone.
source "$(dirname "$0")/page.sh"

build_fates
page 0 "${FATES[@]}"
visit page/index.html $LAPTOP
shoot fates 1700
sees 'one(".figures").innerText' '\| 9 \| messages'
sees 'run.rows' '^4$'
sees 'one("#legend").innerText' 'killed or failed.*never received.*dropped or lost.*killed or crashed.*scripted event'
look 'all("#events tr").slice(1).map(it => it.innerText.replace(/\s+/g, " ")).join(";")'
tr ';' '\n' <seen | is <(printf '%s\n' '4.03 ms node 2 killed killed by node 0' \
    '5.00 ms node 3 killed crashed, as the fault script says' \
    '6.00 ms node 1 scripted reclaimed, as the fault script says')

# arrow BYTES: points at the middle of that message, which its own address has brought into view.
arrow() {
    look "location.hash = '#message=' + run.messages.bytes.indexOf($1)"
    point '#lanes' '(drawn.arrows[0].x0 + drawn.arrows[0].x1) / 2' '(drawn.arrows[0].y0 + drawn.arrows[0].y1) / 2'
    look "($TIP).split('\n\n')[0]"
}
arrow 12
has seen "^node 0 to node 1: 12 bytes, type 2 \| sent at [0-9.]+ us by csend at $(at late fates) \| arrived at "
read -r sent arrived received < <(sed -E 's/.*sent at (\S+) us.*arrived at (\S+) us.*received at (\S+) ms.*/\1 \2 \3/' seen)
near "$sent" "$(jq '.traceEvents[] | select(.ph == "s" and .id == 2).ts' t.json)" 0.002
near "$arrived" "$(jq '.traceEvents[] | select(.ph == "f" and .id == 2).ts' t.json)" 0.002
near "$received" 3 0.002
arrow 19
has seen 'arrived at ([0-9.]+) ms.* \| received at \1 ms$'
for fate in '11 got dropped by the fault script' '13 arrived, but never got received' \
    '14 got dropped: a force type' '15 got flushed' '16 got cleared by killcube' \
    '17 reached a node with no program' '1000 got lost at a node that crashed'; do
    arrow "${fate%% *}"
    has seen "\| ${fate#* }"
    lacks seen 'received at'
    sees 'one("#chosen .shown").innerText' "${fate#* }"
    sees 'one("#answer").innerText' "1 message ${fate#* }"
done
shoot arrow

# Node 0 finished, and node 2 did not.
press Escape 0
point '#lanes' 'xOf(11e6)' 'yOf(0)'
sees "$TIP" '^node 0 \| no program'
point '#lanes' 'xOf(11e6)' 'yOf(2)'
sees "$TIP" '^node 2 \| killed or failed'
point '#lanes' 'xOf(5e6)' 'yOf(3)'
sees "$TIP" '^node 3 at 5\.00 ms: crashed, as the fault script says'

visit page/index.html $PHONE
shoot phone 3000
tap '#lanes' 'xOf(6e6)' 'yOf(1)'
sees "$TIP" '^node 1 at 6\.00 ms: reclaimed'
sees '(box => box.left >= 0 && box.right <= 375)(one("#tip").getBoundingClientRect())' true
sees 'one("#chosen-name").textContent + document.documentElement.scrollWidth' '^node 1375$'
shoot tapped

# A hung run opens with the terminal's words, and gives no advice.
page 3 -n 4 --set pool=0 ./scenes deadlock
for screen in "$PHONE" "$LAPTOP"; do
    visit page/index.html $screen
    shoot "deadlock-${screen% *}" 1300
    look 'one("#account").textContent.trimEnd()'
    sed 's/ | /\n/g' seen | is <(sed 's/^nxrun: //' said)
    sees 'one("#account").getBoundingClientRect().top < innerHeight' true
    sees 'all("main > section").slice(0, 2).map(it => it.id)' '^answer,timeline$'
    sees '/would/.test(one("main").innerText)' false
done
point '#lanes' 'xOf(run.end)' 'yOf(3)'
sees "$TIP" "^node 3 at .*: unfinished, in crecv\(type 8\), at $(at stuck)"

build loader -host
page 0 ./loader
visit page/index.html $LAPTOP
shoot host 1300
sees 'one(".headline").textContent' '62\..% of that is loading programs'
point '#lanes' 'xOf(1.5e9)' 'yOf(7)'
sees "$TIP" '^node 7 at 1\.50 s: loaded with scenes'
tab_to '#answer a'
press Enter
sees 'one("#showing").value' '^1\.500 s to 1\.601 s'

# A trace of release 0.1.0 does not say what was received, and so its page does not.
run 0 nxlab report "$ROOT/tests/compatibility/0.1.0/trace.json" --out page
visit 'page/index.html#message=0' $LAPTOP
sees 'one("#chosen .shown").innerText' 'does not say when it was received'
has_no_errors

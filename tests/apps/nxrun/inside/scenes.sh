# Sourced by the tests of this folder, which all run ./scenes.
source "$(dirname "${BASH_SOURCE[0]}")/../../../lib.sh"
build scenes

# at COMMENT [PROGRAM]: the place of the line that ends with that comment.
at() {
    echo "${2:-scenes}.c:$(grep -nF "/* $1 */" "$HERE/programs/${2:-scenes}.c" | cut -d: -f1)"
}

# A name that is markup, quotes and a formula at once, and a program and a source file that have it.
AWKWARD='=<img src=x onerror=alert(1)>"'\''&amp;\,<!--é#'
build_awkward() {
    cp "$HERE/programs/scenes.c" "$AWKWARD.c"
    nxcc -DNX_PROTOTYPES -o "./$AWKWARD" "./$AWKWARD.c"
}

# reported STATUS ARGUMENTS...: the path runs without a gap from 0 to the end that --stats gives,
# the tables agree with --stats, and the findings add up to the run.
reported() {
    run "$1" nxrun --stats stats.json --trace t.json "${@:2}"
    run 0 nxlab report t.json --out page
    local end
    end=$(awk -F, 'NR > 1 { if ($1 != end || $2 <= $1) exit 1; end = $2 } END { print end }' end=0 page/path.csv) ||
        fail "the path is broken for: $*"
    holds "abs($end - 1e9 * $(jq .virtual_seconds stats.json)) <= 1"
    jq -r '.nodes[] | [.messages_sent, .bytes_sent] | @csv' stats.json |
        is <(grep '^[0-9]' page/nodes.csv | cut -d, -f6,7)
    # --stats counts a notice of a scripted event as 8 bytes from the host.
    holds "$(awk -F, '{ sum += $4 } END { print sum }' page/traffic.csv) + \
        8 * $(grep -c '"name":"notice"' t.json || true) == $(jq .bytes stats.json)"
    near "$(awk '/^[0-9]+\. / { sum += $2 } END { print sum }' out)" 100 1e-9
    holds "abs($(awk -F, '{ sum += $2 } END { printf "%.9f", sum }' page/channels.csv) - \
        $(jq .channel_wait_seconds stats.json)) < 1e-6"
}

# on_path ACTIVITY NODE: its seconds on the path.
on_path() {
    awk -F, -v what="$1" -v node="$2" '$3 == what && $4 == node { sum += $2 - $1 }
        END { print sum / 1e9 }' page/path.csv
}

# imports TRACE: the errors that Perfetto would find. Of events at one time, it takes each E first,
# then each X from the longest down, and then the rest in the file's order.
imports() {
    jq -r 'def ns: if . then . * 1000 | round else -1 end;
        .traceEvents[]
        | "\(.ts | ns) \(if .ph == "E" then -999999999999999 elif .ph == "X" then -(.dur | ns) else 0 end) "
        + "\(.ph) \(.tid // -1) \(.dur | ns) \(.id // -1)"' "$1" |
        LC_ALL=C sort -s -k1,1n -k2,2n | awk -f "$HERE/perfetto.awk"
}

# The arguments of nxrun for ./fates.
build_fates() {
    build fates
    printf 'drop type 1\nat 5ms crash 3\nat 6ms reclaim 1\n' >fates.faults
    FATES=(-n 4 --faults fates.faults ./fates)
}

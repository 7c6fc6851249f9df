#!/usr/bin/env bash
# nxlab events draws what it was asked for.
source "$(dirname "$0")/../../lib.sh"

# By default, the paper's figures: 83% idle, and a failure somewhere every 2.78 hours.
nxlab events -n 51 --duration 500h --visit 30min --repair 1min >script
read -r idle failures < <(awk -v total=$((500 * 3600)) '$1 == "at" {
        now = $2 + 0
        if (now < last || now > total || $4 < 1 || $4 > 50) exit 1
        if (state[$4] == "reclaim") away += now - since[$4]
        if ($3 == "reclaim" && state[$4] != "" && state[$4] != "available") exit 1
        failures += $3 == "crash"; state[$4] = $3; since[$4] = last = now
    } END { for (node in state) if (state[node] != "available") exit 1
        print 1 - away / 50 / total, failures }' script)
near "$idle" 0.83 0.01
near "$failures" '500 / 2.78' 0.25

# The first line is the command that gives the script again. Another seed gives another.
nxlab events -n 4 --duration 2s --idle 0.5 --mtbf 300ms --seed 7 >script
read -ra command < <(head -n 1 script | cut -c 3-)
"${command[@]}" | is script
[ "$("${command[@]}" --seed 8 | tail -n +2)" != "$(tail -n +2 script)" ] || fail 'the seed is ignored'

nxlab events --idle 100% --mtbf 0 | tail -n +2 >script
is script <<<'version 1'

run 2 nxlab events --idle 83
has err 'write 0.83 or 83%'
run 2 nxlab events --duration 0
run 2 nxlab events --duration 100h --visit 1ms
has err 'shorten --duration'

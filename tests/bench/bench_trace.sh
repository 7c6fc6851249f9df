# What tracing adds to the exchange, and what a report on a million messages takes.
source "$(dirname "$0")/lib.sh"
build traffic
exchange=(-n 32 traffic exchange 6250)

# Removing an older trace is no part of a run.
traced() {
    for _ in 1 2 3 4 5; do
        rm -f "$1"
        wall 1 nxrun --trace "$1" "${exchange[@]}"
        echo
    done | sort -n | head -n 1
}

plain=$(wall 5 nxrun "${exchange[@]}")
figure 'a million messages, --trace t.paje / untraced' "$(traced t.paje) / $plain" '<=' 2
rm t.paje
figure 'a million messages, --trace t.json / untraced' "$(traced t.json) / $plain" '<=' 2
figure 'nxlab report on that trace, seconds' "$(wall 1 nxlab report t.json --out page)" '<=' 10

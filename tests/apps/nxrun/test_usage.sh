source "$(dirname "$0")/../../lib.sh"
nxcc -o traffic "$ROOT/tests/bench/programs/traffic.c"

# refused PATTERN NXRUN_ARGUMENTS...
refused() {
    run 2 nxrun "${@:2}"
    has err "^nxrun: .*$1"
    holds "$(wc -l <err) == 1"
    is out </dev/null
}

refused 'name a program'
refused 'cannot run ./missing: No such file' ./missing
refused 'no bundled program has that name' missing
refused 'is not an NX program; link it with nxcc' /bin/true
refused 'is not an NX program' "$HERE/programs/own.c"
refused 'is not an NX program' .
head -c 3000 traffic >cut
refused 'is not an NX program' cut
for nodes in 0 8193 -4 4x '' 99999999999999999999; do
    refused '-n takes a whole number from 1 to 8192' -n "$nodes" traffic
done
refused '-d takes a whole number from 0 to 13' -d 14 traffic
refused '--boards takes' --boards 0 traffic
refused '--time-limit: ' --time-limit soon traffic
refused '--stack takes a size from 64K' --stack 1K traffic
refused '--cfs nowhere: No such file' --cfs nowhere traffic
refused ipsc861 -m ipsc861 traffic
refused 'alpha_short' --set alpha_shrot=1us traffic
refused 'nowhere/stats: No such file' --stats nowhere/stats traffic
refused "would replace one of the run's own inputs" --stats traffic traffic
refused 'no node 9' -n 4 --load 9:traffic
refused 'on the same node' --load 1:traffic traffic

run 0 nxrun --version
has out '^nxrun \(nxcube\) [0-9]'
run 0 nxrun --help
has out 'Exit status'
nxrun -h | is out
run 0 nxrun --set beta=1us --show-profile
has out '^beta += 1 ?us'

run 0 nxrun -d 3 --stats stats traffic exchange 10
is out <<<'240 messages'
has err '^nxrun: 0\.[0-9]{6} s on 8 nodes of ipsc860, with 240 messages of 61440 bytes in all$'
jq -e '.version == 1 and .messages == 240 and .bytes == 61440 and .profile.name == "ipsc860"
    and (.nodes | length == 8) and .virtual_seconds == ([.nodes[].end_seconds] | max)
    and all(.nodes[]; .messages_received == 30 and .compute_seconds > 0 and .wait_seconds > 0
        and (.overhead_seconds - 30 * 61e-6 | fabs < 1e-9)
        and (.compute_seconds + .overhead_seconds + .wait_seconds - .end_seconds | fabs < 1e-12))
    ' stats >/dev/null || fail "$(cat stats)"
run 0 nxrun -q -n 256 traffic ring 1
is err </dev/null
run 0 nxrun -n 256 traffic ring 1
has err extrapolation

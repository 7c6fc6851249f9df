# A hostile host: whatever happens to nxrun, it says so and leaves nothing behind.
source "$(dirname "$0")/../../lib.sh"
build trouble
nxcc -o traffic "$ROOT/tests/bench/programs/traffic.c"
export TMPDIR=$WORK/$(printf 'long%.0s' {1..60})
mkdir "$TMPDIR"

all_gone() {
    ! ps -o stat= -p "$(IFS=,; echo "$*")" | grep -qv Z
}

is_asleep() {
    ps -o stat= -p "$1" | grep -q S
}

# start NXRUN_OPTIONS...: a run that never ends, as $job with its $boards.
start() {
    rm -f out
    env --default-signal=INT nxrun -n 4 --stats stats "$@" trouble spin >out 2>err &
    job=$!
    eventually grep -qs spinning out
    boards=$(pgrep -P $job || true)
}

# ends_with STATUS
ends_with() {
    local status=0
    wait $job || status=$?
    [ $status = "$1" ] || fail "status $status, not $1"
    eventually all_gone $job $boards
}

for layout in '' --isolate; do
    for signal in INT TERM KILL; do
        start $layout
        kill -$signal $job
        ends_with $((128 + $(kill -l $signal)))
        [ $signal = KILL ] || has err '^nxrun: interrupted at'
        [ ! -e stats ] || fail "SIG$signal left statistics"
    done

    run 1 sh -c "nxrun $layout trouble chatter >/dev/full"
    is err <<<"nxrun: cannot write the program's output: No space left on device"
    run 1 nxrun $layout --stats /dev/full traffic ring 1
    has err 'cannot write /dev/full: No space left on device'

    (nxrun $layout --trace draft.json trouble chatter 2>err || true) | head -n 1 >out
    is out <<<0
    is err </dev/null
done

run 1 sh -c 'nxrun --trace closed.json traffic ring 1 >&-'
has err "cannot write the program's output: Bad file descriptor"
jq -e .traceEvents closed.json >/dev/null
(ulimit -f 100 && run $((128 + $(kill -l XFSZ))) nxrun -n 512 --stats stats traffic ring 1)
has err 'cannot write stats: File too large'

# A program that waits for input looks hung, so the report must say what it does.
mkfifo keyboard
env --default-signal=INT nxrun -n 1 trouble echo <>keyboard >out 2>err &
job=$! boards=
eventually grep -qs '0?' out
eventually is_asleep $job
kill -INT $job
ends_with 130
has err '^  node 0  reading input$'

start --boards 3
holds "$(wc -w <<<"$boards") == 2"
kill -KILL "${boards##*$'\n'}"
ends_with 1
has err '^nxrun: the process of node [23] and others was killed by signal 9'
rm stats

(ulimit -n 1024 && run 0 nxrun -n 1100 traffic ring 1)
(ulimit -n 72 && run 0 nxrun -n 100 --isolate traffic ring 1)
# With no file large enough to share, each board takes a socket.
(ulimit -f 100 && run 0 nxrun -n 4 --isolate traffic ring 1)
(ulimit -f 100 -n 72 && run 1 nxrun -n 16 --isolate traffic ring 1)
has err "a limit of 72 open files allows only 8 processes; raise 'ulimit -n'"

# Boards that are forked in mid-run end with nxrun too.
for signal in TERM KILL; do
    start --spread-after 1
    holds "$(wc -w <<<"$boards") == 2"
    kill -$signal $job
    ends_with $((128 + $(kill -l $signal)))
done

nxrun -q --boards 2 traffic ring 100 >first &
nxrun -q --boards 2 traffic ring 200 >second
wait $!
is first <<<'800 messages'
is second <<<'1600 messages'

rmdir "$TMPDIR"
[ -z "$(find . -name 'stats*' -o -name '*.part*')" ] || fail 'a draft was left'

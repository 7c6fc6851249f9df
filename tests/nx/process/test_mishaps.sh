# A run that goes wrong explains itself, and a correct one is not stopped.
source "$(dirname "$0")/../../lib.sh"
build mishaps -D_GNU_SOURCE -fsanitize=address
mv mishaps sanitized
build mishaps -D_GNU_SOURCE
nxf77 -o fortran "$HERE/period/log.f"

at() {
    echo "at mishaps.c:$(sed -n "/line: $1 /=" "$HERE/programs/mishaps.c")"
}

for layout in '' '--boards 2' --isolate; do
    nxrun="nxrun -n 2 $layout"
    run 1 $nxrun ./mishaps small_buffer
    has err "^nxrun: node 1 failed in crecv: the 80000 bytes .* overrun the buffer, which has 9000, $(at small_buffer)"
    run 0 $nxrun ./mishaps overrun 41
    has err '^nxrun: warning: node 1 had written past the end of a block of 40 bytes'
    run 1 $nxrun ./mishaps overrun 50000000
    has err '^nxrun: node 1 crashed: Segmentation fault'
    run 1 $nxrun ./mishaps free_twice
    has err '^nxrun: nodes 0-1 freed the same memory twice'

    run 0 $nxrun ./mishaps long_sends
    run 0 $nxrun --trace trace.json ./mishaps long_sends
    run 0 $nxrun --pending 10K ./mishaps run_ahead 2000 0
    run 1 $nxrun --pending 10K ./mishaps run_ahead 2000 1000
    has err 'passed the limit'
    cat err >>stopped

    for ending in hang:3 crash:1 assert:1; do
        rm -f log
        run "${ending#*:}" $nxrun ./mishaps log_and "${ending%:*}"
        printf '0\n1\n' | is log
    done
    rm log
    run 4 $nxrun --time-limit 0.25 ./mishaps log_and compute
    holds "$(tail -n 1 log) > 0.2 && $(tail -n 1 log) <= 0.25"
    cksum <log >>logs
    run 3 $nxrun ./fortran
    has log.0 '^first$'
    has log.1 '^first$'

    run 4 $nxrun --time-limit 11 ./mishaps poll_alone
    has err "^nxrun: note: node 0 polls iprobe, $(at poll_alone), and nobody is left to send"
    run 4 $nxrun --time-limit 0.25 ./mishaps poll_together
    has err '^nxrun: note: nodes 0-1 kept polling msgdone, .* nobody is left to send'
done
holds "$(sort -u logs | wc -l) == 1 && $(grep 'stopped at' stopped | sort -u | wc -l) == 1"

run 0 nxrun -n 2 ./mishaps poll_patiently
lacks err note

for layout in '' --isolate; do
    rm log
    env --default-signal=INT nxrun -n 2 $layout ./mishaps log_and compute 2>err &
    eventually grep -qsx 1 log
    kill -INT $!
    wait $! || true
    has err '^nxrun: interrupted'
    has log '^0$'
    has log '^1$'
done

run 0 nxrun -n 2 ./sanitized overrun 40
lacks err Sanitizer
run 1 nxrun -n 2 ./sanitized small_buffer
has err 'AddressSanitizer: heap-buffer-overflow'
has err "^nxrun: node 1 crashed: .*$(at small_buffer)"

# Every way that a run goes wrong gets one clear message and its own status, in every layout.
source "$(dirname "$0")/../../lib.sh"
build trouble

at() {
    echo "at trouble.c:$(grep -n "line: $1 " "$HERE/programs/trouble.c" | cut -d: -f1)"
}

for layout in '' '--boards 2' --isolate; do
    nxrun="nxrun $layout -n 4"
    run 3 $nxrun trouble deadlock
    printf unfinished | is out
    sed -i 's/at 0\.000[0-9]* s/at T/' err
    is err <<END
nxrun: deadlock at T
  nodes 0-2  gdsum, $(at gdsum)
  node 3     crecv(type 7), $(at crecv); pending: type 8 from node 1 (800 bytes)
END

    run 1 $nxrun trouble crash 0
    is err <<<"nxrun: node 2 crashed: Segmentation fault (SIGSEGV), $(at crash)"
    printf '%s\n' {0,1,2,3}' was here' 'last words' {0,1,3}' went on' | is out

    run 1 $nxrun --stack 1M trouble overflow
    has err '^nxrun: node 1 overflowed the stack of 1 MB \(--stack raises the limit\)'
    printf '0\n0\n0\n' | is out

    run 1 $nxrun trouble bad_node
    is err <<<"nxrun: nodes 0-3 failed in csend: there is no node 99; the cube has nodes 0 to 3, $(at bad_node)"

    run 1 $nxrun trouble unequal
    has err 'failed in gdsum: the nodes disagree on the length'

    run 1 $nxrun trouble exit_with 5
    is err <<<'nxrun: node 1 exited with status 5'
    run 2 $nxrun trouble exit_with 2
    is err <<<'nxrun: node 1 exited with status 2'
    run 2 $nxrun trouble refuse
    is err <<<'bad input'
    run 1 $nxrun trouble overfill_ignored
    has err "^nxrun: node 1 failed in msgignore: .* has 8 bytes, and the buffer holds 4, $(at ignored)"

    run 4 $nxrun --time-limit 0.25 --stats stats trouble spin
    printf '%s\n' 'nxrun: reached the time limit of 0.25 s' '  nodes 0-3  computing or polling' | is err
    holds "$(jq '.virtual_seconds == 0.25 and .status == 4 | if . then 1 else 0 end' stats)"
    run 4 $nxrun --time-limit 2500ms trouble chatter
    printf '%s\n' 0 0 0 0 1 1 1 1 2 2 2 2 | is out

    run 0 $nxrun trouble echo <<<hello
    printf '%s\n' '0? hello' {1,2,3}'? nothing' | is <(sort out)
done

run 1 nxrun -n 2 --pending 20M trouble flood
has err 'messages not yet received passed the limit of 20 MB \(--pending raises it\)'

# The number after the last node's is the host's.
run 0 nxrun -n 4 trouble open_ring 0
has err 'warning: the host had no program, and never received 1 message: type 1 from node 3'
run 3 nxrun -n 4 trouble open_ring 1
has err '^  the host +had no program; pending: type 1 from node 3'

run 3 nxrun -n 100 trouble odd_one_out 90
has err '^  node 90 +had exited with status 0'
has err '^  and so on for 83 more'

run 3 nxrun -n 4 trouble mixed_gathers
has err '^  node 0 +gcol,'

run 3 sh -c 'nxrun -n 4 trouble deadlock 2>&1'
has out '^unfinished$'

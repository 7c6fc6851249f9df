source "$(dirname "$0")/scenes.sh"

replay() {
    sed -n 's/^  replay with: //p' err | head -n 1
}

run 1 nxrun -n 4 --explore 9 ./scenes race
is out <<<'first from 1'
has err "^  the receive of node 0, at $(at wildcard), on pass 1, took type 1 from node 2, not type 1 from node 1\$"
has err '^  the output changed in 1 line:$'
has err '^    node 0 printed "first from 2", not "first from 1"$'
lacks err 'buffering|status'
cp err packed.err
# shellcheck disable=SC2046
run 0 nxrun -n 4 $(replay) ./scenes race
is out <<<'first from 2'
run 1 nxrun -n 4 --isolate --explore 9 ./scenes race
is err <packed.err

run 1 nxrun -n 4 --explore 9 ./scenes harmless
has err "at $(at any), on pass 1"
has err 'only in lines that timing alone changes'

run 1 nxrun -n 2 --explore 3 ./scenes buffered
has err '^nxrun: with no buffering of long messages:$'
has err 'the status was 3, not 0'
has err "node 0 +csend\(type 7, 1000 bytes to node 1\), at $(at 'head to head')"
has err "no node's output changed"
has err '^nxrun: 1 of 4 reruns differed$'
# shellcheck disable=SC2046
run 3 nxrun -n 2 $(replay) ./scenes buffered

# Both runs deadlock, but in different places.
run 1 nxrun -n 4 --explore 1 ./scenes deadlock
has err 'left waiting in other places'

run 1 nxrun -n 4 --explore 9 ./scenes livelock
has err 'the status was 4, not 0'
# shellcheck disable=SC2046
run 4 nxrun -n 4 $(replay) ./scenes livelock

# Two messages of one sender and one type are told apart.
echo 'reorder type 1 by 0..5ms' >faults
run 1 nxrun -n 2 --faults faults --explore 6 ./scenes pair
has err 'took message [12] of type 1 from node 1, not message [12] of'

for nodes in 8 5; do
    run 0 nxrun -n $nodes --explore 6 jacobi --random 32
    has err '^nxrun: none of 7 reruns differed$'
    run 0 nxrun -n $nodes --explore 6 jacobi --random 32 --gossip auto
done

# Reruns find a program's files as the first run did, and leave them as it left them.
cat >tally.c <<'END'
#include <cube.h>
#include <stdio.h>
int main(void)
{
    int count = 0;
    FILE *file = fopen("count", "r+");
    fscanf(file, "%d", &count);
    rewind(file);
    fprintf(file, "%d\n", count + 1);
    fprintf(fopen("log", "a"), "run\n");
    return count != 5 || remove("victim");
}
END
nxcc -o tally tally.c
mkdir scratch
for option in '--explore 3' '--explore 3 --isolate' --check; do
    echo 5 >count
    rm -f log && touch victim
    # shellcheck disable=SC2086
    TMPDIR=scratch run 0 nxrun -n 1 $option ./tally
    echo 6 run | is <(cat count log | xargs; ls scratch)
done

run 0 nxrun -n 2 --explore 3 ./scenes reader <<<42
run 4 nxrun -n 4 --explore 3 --time-limit 0.01 ./scenes endless
has err 'none of 4'

run 2 nxrun --explore 0 ./scenes race
run 2 nxrun --explore 2 ./absent
run 2 nxrun --explore 2 ./scenes no-such-scene
lacks err reruns
run 2 nxrun --explore 2 --trace t.json ./scenes race
has err 'when you replay one'

# A node that signals itself is packed, and ends as it would in a process of its own.
source "$(dirname "$0")/../../lib.sh"
nxcc -w -o signals -x c - <<<'
main(int argc, char **argv) { if (mynode()) kill(atoi(argv[1]) * getpid(), atoi(argv[2])); puts("on"); }'

# SIGHUP is ignored, as under nohup. nxrun catches SIGTERM, and a board SIGABRT.
trap '' HUP
while read -r status whom number words; do
    run "$status" nxrun -n 2 --isolate signals "$whom" "$number" </dev/null
    cat out err >isolated
    has err "$words"
    run "$status" nxrun -n 2 signals "$whom" "$number" </dev/null
    cat out err | is isolated
done <<END
0 1 1 s on 2 nodes
1 1 15 node 1 killed itself with signal 15
1 0 9 node 1 killed the job with signal 9
1 1 6 node 1 crashed: Aborted
END

# A handler alone does not isolate. Node 1's catches its crash, and node 2's crash is reported.
nxcc -w -o handlers -x c - <<'END'
#include <signal.h>
void caught(int n) { printf("caught %d\n", n); csend(1, 0, 0, 2, 0); crecv(2, 0, 0); }
main() {
    if (mynode() == 1) printf("%d\n", signal(SIGSEGV, caught) == SIG_DFL && signal(SIGSEGV, caught) == caught);
    if (mynode() == 2) { crecv(1, 0, 0); printf("%d\n", signal(SIGKILL, caught) == SIG_ERR); }
    if (mynode()) *(volatile int *)8 = 0;
}
END
in_every_layout 1 -n 3 handlers
run 1 nxrun -n 3 handlers
printf '%s\n' 1 'caught 11' 1 | is out
has err 'node 2 crashed: Segmentation fault'
lacks err isolated

nxcc -w -o both -x c - <<<'void caught() { puts("caught"); } main() { signal(10, caught); raise(10); }'
run 0 nxrun -n 1 both
is out <<<caught
has err 'both uses signal, so each node is isolated'

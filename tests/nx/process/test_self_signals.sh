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

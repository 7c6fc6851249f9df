source "$(dirname "$0")/scenes.sh"

for layout in '--boards 1' --isolate; do
    # shellcheck disable=SC2086
    scene() { run "$1" nxrun $layout "${@:2}"; }

    scene 3 -n 4 --set pool=0 ./scenes deadlock
    has err "node 0 +csend\(type 7, 1000 bytes to node 1\), at $(at unbuffered); pending: type 7 from node 1"
    has err "nodes 2-3 +crecv\(type 8\), at $(at stuck)\$"

    scene 1 -n 4 ./scenes crash
    has err "node 1 crashed: .*SIGSEGV.*, at $(at wild)\$"
    has err "nodes 0, 2-3 +gsync, at $(at orphaned)\$"

    scene 0 -q -n 2 ./scenes careless
    is err <<END
nxrun: warning: node 0 changed the buffer of an isend (type 6) before learning that it was done, at $(at changed)
nxrun: warning: node 1 dropped 1 message of a force type, for which no receive was posted
nxrun: warning: node 1 never received 1 message: type 5 from node 0 (8 bytes)
END

    scene 0 -q -n 2 ./scenes careful
    is err </dev/null
done

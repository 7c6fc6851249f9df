# Boards over TCP, on loopback.
#
# mpirun listens on every interface, and Open MPI 5 refuses to be held to loopback while there is
# another. So the test moves to a network that has only loopback, where the system allows one.
private=(unshare --net)
[ "$(id -u)" = 0 ] || private+=(--map-root-user)
if [ "${1:-}" != private ] && "${private[@]}" ip link set lo up 2>/dev/null; then
    exec "${private[@]}" sh -c 'ip link set lo up && exec bash "$0" private' "$0"
fi
source "$(dirname "$0")/../../lib.sh"
command -v mpirun >/dev/null || skip 'no mpirun'
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
mpirun='mpirun --oversubscribe --bind-to none --host localhost'
listen=(--listen 127.0.0.1)
nxcc -O2 -o traffic "$ROOT/tests/bench/programs/traffic.c"

leaves_no_keys() {
    [ -z "$(compgen -G '.nxrun-*')" ] || fail 'an invitation is left'
}

# invite NAME NXRUN_ARGUMENTS...: starts a run without a launcher; sets $pid, $board and $folder.
invite() {
    nxrun "${listen[@]}" "${@:2}" >"$1.out" 2>"$1.err" &
    pid=$!
    eventually grep -qs nxboard "$1.err"
    read -r board folder < <(grep nxboard "$1.err")
}

run 0 nxrun -n 8 --stats packed.json jacobi --random 16
mv out packed.out
run 0 nxrun -n 8 --stats hosts.json --boards 3 "${listen[@]}" --launcher "$mpirun -n 2" \
    --launcher env jacobi --random 16
is out <packed.out
is hosts.json <packed.json
holds "$(wc -l <err) == 1"
leaves_no_keys

# Only the key that was made for a run joins it.
invite other traffic ring 1
grep key "$folder/board_secret" >other.keys
kill -9 "$pid"
run 137 wait "$pid"
run 1 "$board" "$folder"
has err 'cannot be reached'
rm -r "$folder"
invite ended traffic ring 1
kill "$pid"
run 143 wait "$pid"
leaves_no_keys
invite first traffic ring 1
[ "$(stat -c %a "$folder")" = 700 ] || fail 'others can read the invitation'
mkdir wrong
{ grep -v key "$folder/board_secret" && cat other.keys; } >wrong/board_secret
run 1 "$board" "$PWD/wrong"
has err "refused this board's key"
run 0 "$board" "$folder"
wait "$pid"
is first.out <<<'8 messages'
run 1 "$board" "$folder"
has err 'no invitation'

# Either side notices that the other has been killed.
for victim in board nxrun; do
    invite $victim --boards 2 traffic ring 1000000000
    "$board" "$folder" 2>one.err &
    one=$!
    "$board" "$folder" 2>two.err &
    two=$!
    eventually test ! -e "$folder"
    if [ $victim = board ]; then
        kill -9 $one
        run 1 wait $pid
        has board.err 'lost the connection to 1 of 2 boards'
        run 0 wait $two
    else
        kill -9 $pid
        run 1 wait $one
        run 1 wait $two
        has two.err 'has closed the connection'
    fi
done

run 1 nxrun "${listen[@]}" --launcher false traffic ring 1
has err "the launcher 'false' ended with status 1"
run 2 nxrun --launcher env traffic ring 1
has err 'needs --listen'
for address in 127.0.0.1:http 127.0.0.1:70000; do
    run 2 nxrun --listen $address traffic ring 1
    has err "listen $address: give HOST or HOST:PORT"
done
leaves_no_keys

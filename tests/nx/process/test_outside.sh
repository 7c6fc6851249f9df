# The host's clock and settings stay out, and flags do not change what a call means.
source "$(dirname "$0")/../../lib.sh"
export TZ=JST-9 LANG=C.UTF-8
build outside -DUNPACKED
mv outside unpacked
build outside -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64
mv outside fortified
build outside
nxf77 -o again "$HERE/period/again.f"

in_every_layout 0 -n 1 ./outside waits
printf '%s\n' 'select 0 at 300.00' 'poll 0 at 300.50' 'ready 1 at 300.50' | is out
in_every_layout 0 -n 1 ./outside calendar
printf '%s\n' 'Tue Jun  1 00:00:00 1993' '1 1' | is out
run 0 nxrun -n 1 ./unpacked language
printf '%s\n' C 'Mon May 31 19:00:00 1993' | is out

for horizons in '' '--shorten-horizons 3'; do
    run 0 nxrun -n 2 $horizons ./unpacked timers
    uniq out | is <(printf '%s\n' 'alarm 5 at 0.00' 'spin 1 at 2.00' 'sleep 9 at 3.00' \
        'pause -1 at 3.50' 'select 1 at 3.51' 'periods 13 at 3.53' 'crecv 0 at 103.53')
done
run 1 nxrun -n 1 --stats stats ./unpacked watchdog
has err "node 0 was ended by its own alarm, at outside.c:$(sed -n '/line: watchdog/=' "$HERE/programs/outside.c")"
near "$(jq .virtual_seconds stats)" 600 1e-6
run 0 nxrun -n 2 ./unpacked locks
printf '0 at %s\n' 0 1 2 3 | is out
run 1 nxrun -n 1 ./unpacked real_timer
has err 'node 0 cannot call timer_create: .* real time'

printf '1\n2\n3\n' >in
for layout in '' --isolate '--explore 2'; do
    run 0 nxrun -n 1 $layout ./outside input <in
    is out <<<'6 6 0 5 6'
    run 0 nxrun -n 1 $layout ./outside input < <(cat in)
    is out <<<'0 6 -1 0 0'
    run 0 nxrun -n 1 $layout ./again <in
    is out <<<' 1 2 2 3 1 2'
done

mkdir cfs
in_every_layout 0 -n 1 --cfs cfs ./outside disk 1000000 0
head -n 4 out | is <(printf '%s\n' 'write 1000000 at 0.14' 'read 1000000 at 0.27' \
    'pread 999999 at 0.27' 'truncate 5 at 0.27')
mv out plain
in_every_layout 0 -n 1 --cfs cfs ./fortified disk 1000000 0
is out <plain
run 0 nxrun -n 1 --cfs cfs ./fortified disk 1000000 0
lacks err isolated

(
    ulimit -n 100
    run 1 nxrun -n 32 ./outside many_files
    has err "met the limit of 100 open files, which packed nodes share; raise 'ulimit -n'"
    run 0 nxrun -n 32 --isolate ./outside many_files
    uniq out | is <(echo '0 failed')
)

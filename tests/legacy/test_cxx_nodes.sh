# Each C++ node has its own statics, exceptions, streams, heap and clocks, packed too.
source "$(dirname "$0")/lib.sh"
source=$HERE/programs/modern.cc
mkdir cfs

line_of() {
    echo "modern.cc:$(grep -n "$1" "$source" | cut -d: -f1)\$"
}

for width in $WIDTHS; do
    run 0 nxc++ $width -O1 -Wall -Wextra -o modern "$source"
    is err </dev/null
    gives 0 -n 2 ./modern statics <<<$'0 t0\n1 t1\n0 leaves 2\n1 leaves 2'
    gives 0 -n 2 ./modern exceptions <<'END'
0 unwinds 1
1 unwinds 1
0 caught from 0
1 caught from 1
END
    echo 255 >in
    gives 0 -n 2 ./modern streams <<<$'ff 3.14\n-1 3.14159'
    grep '^log' err >logs
    is logs <<<$'log true\nlog 1'
    gives 0 -n 2 --cfs cfs ./modern files <<<$'fast\n100004 100000 end\nslow\n100004 100000 end'
    gives 0 -n 1 ./modern clocks <<<"3600000 $(date -ud '1993-06-01 01:00' +%s)"
    in_every_layout 0 -n 2 ./modern library
    has out '^37 '
    ran_packed -n 2 ./modern library

    gives 1 -n 2 ./modern uncaught <<<'going on'
    has err "node 1 did not catch an exception of type std::out_of_range \(no such row\).*$(line_of THROWN)"
    gives 1 -n 1 ./modern handler </dev/null
    has err 'node 0 threw an exception out of a handler'
    run 3 nxrun -n 2 ./modern deadlock
    has err "crecv\(type 7\), at $(line_of STUCK)"
    run 0 nxrun -n 1 ./modern greed
    has err "more memory.*$(line_of GREEDY)"
done

printf '#include <thread>\nint main() { std::thread([] {}).join(); }\n' >threads.cc
run 0 nxc++ -o threads threads.cc
run 1 nxrun -n 1 ./threads
has err 'cannot call pthread_create'

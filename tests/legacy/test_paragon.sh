# A Paragon's controlling process, and the calls that the Paragon added.
source "$(dirname "$0")/lib.sh"
unset NX_DFLT_SIZE COLOUR
echo 11 >in
echo 22 33 rest >data

for width in $WIDTHS; do
    build_at "$width" paragon -Wno-incompatible-pointer-types
    gives 0 -n 6 paragon <<<right

    build_at "$width" control -lnx -Wno-incompatible-pointer-types
    gives 0 --trace trace.json control copy <<'END'
forking done
alarm
0: 11 22 33 rest ptype 7
1: 11 22 33 rest ptype 7
2: 11 22 33 rest ptype 7
host: 11 22 33
END
    is log <<<$'before\nnode 0\nnode 1\nnode 2'
    mv trace.json isolated.json
    run 0 nxrun --boards 2 --shorten-horizons 5 --trace trace.json control copy <in
    cmp trace.json isolated.json
    gives 0 control children <<<reaped

    # As a Paragon's own cc linked it, with -lnx and no -nx.
    nxcc "$width" -host -o whoami whoami.c -lnx
    gives 0 control loads <<'END'
0/3 ptype 5 [two words] [] green COLOUR=green
2/3 ptype 5 [two words] [] green COLOUR=green
1/3 ptype 0 red COLOUR=red
END

    nxf77 "$width" -fcray-pointer -o fortran control.f -lnx
    gives 0 fortran <<'END'
nodes 8 3
8
  36 -42
 0 1 3 3 2
1 3
12000000000  1714285    5000      -1
 7 0 7 0
0/3 ptype 6
2/3 ptype 4
END
    is log <<<before
done

# -sz outranks the program's own size, which outranks NX_DFLT_SIZE.
run 0 ./control words a -sz 5 -plk b
is out <<<'5 nodes: a b'
NX_DFLT_SIZE=7 run 0 ./control words a
is out <<<'3 nodes: a'
ANY_SIZE=1 NX_DFLT_SIZE=7 run 0 ./control words a
is out <<<'7 nodes: a'
run 0 ./control copy -sz 37 <in
has out '^36: 11 22 33 rest'
(ulimit -n 80 && run 1 ./control copy -sz 90 <in)
has err 'nodes [0-9]+-89 could not be forked \(Too many open files\)'

run 0 nxrun control speed
read -r on_host on_node <out
run 0 nxrun --set host_speed=0.01 control speed
holds "$(cut -d' ' -f1 out) > 2 * $on_host && $(cut -d' ' -f2 out) == $on_node"

run 1 nxrun --gdb 2 control children
has err 'nx_nfork makes node 2 out of the host'
run 1 nxrun control refuse
has err '^absent: No such file'
has err 'node 4 failed in nx_nfork: only a controlling process can do this'

rm log
run 1 nxrun control fail
has err 'node 0 crashed: Segmentation fault.*control.c'
has err 'node 1 lost its process'
is log <<<$'node 0\nnode 2'

printf 'version 1\nat 1.5s crash 1\nat 1.6s available 1\n' >faults
run 3 nxrun --faults faults control copy <in
has err 'node 1 stayed down, since what nx_nfork has started cannot start again'

echo 'main() { int pids[8]; nx_initve("", 0, "", 0, 0); nx_nfork(0, -1, 0, pids); }' >least.c
nxcc -o least least.c
run 0 ./least
has err 'least uses nx_nfork, so it is isolated'

echo 'main() { long nodes[1]; int pids[1]; nx_nfork(nodes, 1, 0, pids); }' >mixed.c
run 1 nxcc -m64 -c mixed.c
has err 'mixed.c:1.*one list of .nx_nfork. is of .int. and one of .long.; build with .-m32'

# nx.h gives NULL, TRUE and FALSE to a program that lacks them, and leaves its own names alone.
while IFS='|' read -r own answer; do
    printf '#include <nx.h>\n%b\nchar *none = NULL;\n' "$own" >names.c
    echo 'main() { printf("%d %d %d\n", TRUE, FALSE, !none); }' >>names.c
    nxcc -o names names.c
    run 0 nxrun -n 1 names
    is out <<<"$answer"
done <<'END'
|1 0 1
#ifndef TRUE\n#define TRUE (-1)\n#endif|-1 0 1
#define FALSE (1 == 0)\n#define NULL 0|1 0 1
enum { TRUE = 4, FALSE };|4 5 1
int TRUE = 2, esize, ediv; double eadd;|2 0 1
END

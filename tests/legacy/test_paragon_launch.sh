# Starting a program as on the Paragon and the Delta: its switches, NX_DFLT_SIZE, pexec and mexec.
source "$(dirname "$0")/lib.sh"
PATH=$(nxcc --period-tools):$PATH
unset NX_DFLT_SIZE COLOUR
cc -nx -o whoami whoami.c

# Scripts pick a program's external names out of nm860's table.
echo 'static int hidden = 1; int shown = 2; outer() { return inner(&hidden); }' >names.c
icc -c names.c
nm860 names.o | sed -n 's/^_\([a-z]*\) *|.*|extern|.*/\1/p' | is <(printf '%s\n' inner outer shown)
run 1 nm860 absent.o

# says LINE...: the whole output.
says() {
    is out < <(printf '%s\n' "$@")
}

run 0 ./whoami in -sz 3 -pn open -plk -mbf 4096 -pkt 1792 -noc 3 -x
says {0,1,2}'/3 ptype 0 [in] [-x]'
run 0 ./whoami -pt 4 -sz 3x5
has out '^14/15 ptype 4$'
NX_DFLT_SIZE=2 run 0 ./whoami -plk a
says {0,1}'/2 ptype 0 [a]'
NX_DFLT_SIZE=2 run 0 ./whoami -sz 1
says '0/1 ptype 0'
run 0 ./whoami -sz 6 -on 0,4..n first \; whoami -on 2..1 second
says '0/6 ptype 0 [first]' {1,2}'/6 ptype 0 [second]' {4,5}'/6 ptype 0 [first]'

while IFS='|' read -r words message; do
    run 2 ./whoami $words
    has err "$message"
done <<'END'
-sz|-sz needs a value
-sz 2x|'2x' is not a size such as 8 or 2x4
-sz 0|outside 1 to 8192 nodes
-sz 99999999999x99999999999|outside 1 to 8192 nodes
-sz 2 -pt -1|-pt takes a whole number
-sz 2 -on 2|goes beyond the nodes, which are 0 to 1
-sz 2 -on 0,|not a list of nodes
-sz 2 ; whoami|loaded on the same node
-sz 2 -on 0 ; whoami -on 1 -sz 3|ask for 2 and 3 nodes
-sz 2 -on 0 ; whoami -on 1 -pt 3|ptypes 0 and 3
END
NX_DFLT_SIZE=many run 2 ./whoami
has err "NX_DFLT_SIZE: 'many' is not a size"

# Started in any other way, a program has all its words.
run 0 ./whoami -pkt 3 \;
has out '^7/8 ptype 0 \[-pkt\] \[3\] \[;\]$'
run 0 nxrun -n 1 whoami -sz 3
says '0/1 ptype 0 [-sz] [3]'
cc -o host whoami.c
run 0 ./host -sz 3
says '8/8 ptype 0 [-sz] [3]'

mkdir bin
cp whoami bin/elsewhere
PATH=$PWD/bin:$PATH run 0 pexec elsewhere -sz 2 a
says {0,1}'/2 ptype 0 [a]'
run 0 pexec 'whoami -sz 1 a'
says '0/1 ptype 0 [a]'
run 2 pexec
run 2 pexec absent -sz 1
has err 'cannot run absent'

run 0 mexec '-t(1, 2)' -f 'whoami a b'
says {0,1}'/2 ptype 0 [a] [b]'
run 0 mexec -t1 -f whoami -x 'y z'
says '0/1 ptype 0 [-x] [y z]'
run 0 mexec -t '(2,2)' -f '0 whoami a' -f '1 3 whoami b'
says '0/4 ptype 0 [a]' {1,3}'/4 ptype 0 [b]'
run 2 mexec -t '(2,2)' -f '4 whoami'
run 2 mexec -t '(2;2)' -f whoami
run 2 mexec -t4

# A session outranks NX_DFLT_SIZE. It lends its options to -sz, and keeps its loads.
getcube -t1 -- --stats run.json
NX_DFLT_SIZE=2 run 0 ./whoami -plk
says '0/1 ptype 0 [-plk]'
rm run.json
load whoami loaded
run 0 ./whoami -sz 2
says {0,1}'/2 ptype 0'
has run.json virtual_seconds
run 0 waitcube
says '0/1 ptype 0 [loaded]'

source "$(dirname "$0")/../../lib.sh"
build amdahl

# cell ROW_PATTERN COLUMN: from the CSV in `out`.
cell() {
    awk -F, -v name="$2" "NR == 1 { for (i = 1; i <= NF; i++) column[\$i] = i }
        /$1/ { print \$column[name] }" out
}

# Amdahl's law, with an argument varied and measurements as a spreadsheet saves them.
printf 'Timings\r\n\r\nNodes;Serial;Time (ms)\r\n1;1000;9000\r\n4;1000;2400,5\r\n4;1000;2399,5\r\n' >real.csv
run 0 nxlab sweep --csv --nodes 1..4 --vary serial=0,1000 --against real.csv --out page \
    -- ./amdahl '{serial}' 8000
near "$(cell '^4,0,' speedup)" 4 0.001
near "$(cell '^4,1000,' seconds)" 3 0.001
near "$(cell '^4,1000,' efficiency)" 0.75 0.001
near "$(cell '^4,1000,' error_percent)" 25 0.001
[ -z "$(cell '^4,0,' measured)" ] || fail "a measurement went to the wrong variant"
is page/sweep.csv <out
has page/time.csv '^4,2.4005,measured'
has page/speedup.svg 'serial = 1000'
lacks page/index.html 'revision.*seed'

run 0 nxlab sweep --csv --nodes 2,8 --rate rate -- ./amdahl 0 8000
near "$(cell '^8,' value)" 1 1e-9
near "$(cell '^8,' speedup)" 4 1e-9
near "$(cell '^8,' efficiency)" 1 1e-9

# A run takes the time that it does under nxrun, with the BLAS charged.
run 0 nxrun -n 2 --stats stats.json linpack --order 32
seconds=$(sed -nE 's/.*"virtual_seconds": (.*),/\1/p' stats.json)
run 0 nxlab sweep --csv --nodes 2 -- linpack --order 32
near "$(cell '^2,' seconds)" "$seconds" 1e-6

# A profile key and a program's option: 1,000 more bytes take 1,000 beta longer.
run 0 nxlab sweep --csv --nodes 2 --vary beta=1us,3us --vary=--bytes=1000,2000 --value took \
    -- gossip --strategy exchange --start 1
near "$(cell '^2,3us,2000,' value) - $(cell '^2,3us,1000,' value)" 0.003 1e-4

# Whole machines: one is half as fast, and the page records both.
printf 'format = 2\nspeed = 0.5\n' >half.ini
run 0 nxlab sweep --csv --nodes 1 --vary machine=ipsc860,half.ini --out machines -- jacobi --random 8
near "$(cell '^1,half.ini,' seconds) / $(cell '^1,ipsc860,' seconds)" 2 0.01
has machines/index.html 'Profile: half.ini'
run 2 nxlab sweep --vary machine=ipsc2,absent -- ./amdahl 0 8
has err "profile 'absent'"

# A failed run is a row, and a user's text stays text.
cp amdahl "<i>'\`touch x\`"
run 1 nxlab sweep -n 2,3 -o page -- "./<i>'\`touch x\`" 0 8
has out '^ +2 +4\.[0-9]+ ms'
has out '^ +3 +.*node'
lacks page/index.html '<i>|<b>'
lacks page/time.svg '<i>'
[ ! -e page/x ] || fail "gnuplot ran the program's name"

# The runs' warnings are passed on, each once, and stay out of the table.
build careless
run 0 nxlab sweep --csv --nodes 1,2,4 -- ./careless
has err '^nxlab: from .*nxrun .*-n [24] .*careless$'
has err '^  nxrun: warning: node 1 .*type 7.* \(in 2 runs\)$'
holds "$(wc -l <err) == 2"
lacks out warning
run 0 nxlab sweep --csv --nodes 2 --vary type=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18 \
    -- ./careless '{type}'
has err '^nxlab: the runs gave 2 more warnings$'

run 2 nxlab sweep --vary bta=1us -- ./amdahl 0 8
has err 'beta'
run 2 nxlab sweep --vary beta=1us,fast -- ./amdahl 0 8
has err 'fast'
run 2 nxlab sweep --vary serial=0 -- ./amdahl '{serial}' '{parallel}'
has err 'nothing fills \{parallel\}'
run 2 nxlab sweep --nodes 2 -- ./absent
has err 'absent'
printf 'nodes,seconds\n1,9\n2,n/a\n' >real.csv
run 2 nxlab sweep --against real.csv -- ./amdahl 0 8
has err "real.csv:3: 'n/a'"
printf 'CPUs,Elapsed (s)\n1,9\n' >real.csv
run 2 nxlab sweep --against real.csv -- ./amdahl 0 8
has err 'no header.* from among nodes'

run 0 nxlab sweep --help
nxlab sweep -h | is out

# Weak scaling: the node count goes into the arguments.
run 0 nxlab sweep --csv --nodes 2,4 --value total -- gossip --strategy ring --bytes '{nodes}0'
[ "$(cut -d, -f 1-3 out | tail -n 2 | tr , '\n' | grep -cx '40\|160')" = 2 ] || fail "$(cat out)"

# Handlers, hosts and files from C, and every call from Fortran. tests/nx/calls has the rest of C's.
source "$(dirname "$0")/lib.sh"
mkdir cfs
echo 'not a program' >text

# each_case PROGRAM NXRUN_OPTIONS...
each_case() {
    local cases
    cases=$(nxrun -q -n 1 "$1")
    holds "$(wc -l <<<"$cases") > 1"
    for case in ${cases/a_node_aborts/}; do
        gives 0 --time-limit 30 "${@:2}" "$1" "$case" </dev/null
    done
}

# leaves CASE TEXT: that case of files.c writes this file.
leaves() {
    gives 0 -n 4 --cfs cfs ./files "$1" </dev/null
    printf %s "$2" | is cfs/data
}

for width in $WIDTHS; do
    build_at $width handlers
    each_case ./handlers -n 2

    build_at $width servant
    cp servant first && cp servant second
    build_at $width host -host
    each_case ./host -n 4
    gives 1 -n 4 ./host a_node_aborts </dev/null
    has err 'node 2 aborted by killcube'

    build_at $width files
    leaves mode0 aaAA
    leaves mode1 ddddcccbbaDDDDCCCBBA
    leaves mode2 abbcccddddABBCCCDDDD
    leaves mode3 aabbccddAABBCCDD
    leaves streams '<0><1><2><3>'
    gives 0 -n 4 --cfs cfs ./files sizes </dev/null
    gives 0 -n 4 --cfs cfs ./files overlap </dev/null
    run 1 nxrun -n 4 ./files sizes
    has err 'uses /cfs; say which directory that is with --cfs'
    # Nitzberg's rates are those of the whole file system, however many nodes share it.
    for nodes in 1 4; do
        in_every_layout 0 -n $nodes --cfs cfs ./files rates
        near "$(sed -n 1p out)" 7 0.02
        near "$(sed -n 2p out)" 8 0.02
    done

    nxf77 $width -O -o calls calls.f
    for layout in '' --isolate; do
        rm -f cfs/*
        run 0 nxrun $layout -n 4 --cfs cfs --time-limit 600 ./calls
        is out <<<done
        printf r0r1r2r3r0r1r2r3 | is cfs/records
        printf '%s\n' {1,2}r{0,1,2,3} | is cfs/lines
        printf r0r1r2r3 | is cfs/opened
    done
done

# The Fortran tests name every call that the headers declare, but for the two of C alone.
for call in $(sed -nE 's/^NX_(CALL|DECLARE).[a-z ]+, ([a-zA-Z]+),.*/\2/p' "$ROOT"/nx/include/*.h); do
    [[ $call = *estat ]] || grep -qiw "$call" calls.f host.f control.f || fail "no Fortran test calls $call"
done

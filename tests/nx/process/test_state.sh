# In every layout, and whatever the flags, a node sees what a plain process sees.
source "$(dirname "$0")/../../lib.sh"
export WORDS=one:two
echo inherited >kept
exec 77<kept

for part in -DPACKED -DUNPACKED; do
    ${NXCUBE_CC:-gcc} -w -O0 -frounding-math -D_GNU_SOURCE $part -DNX_PROTOTYPES -I"$ROOT" -I"$ROOT/nx/include" \
        -o plain "$HERE"/programs/{state,plain}.c -lm
    for flags in -O0 '-O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64'; do
        build state -w -frounding-math -D_GNU_SOURCE $part $flags 2>/dev/null
        for case in $(./plain); do
            for node in 0 1 2; do NODE=$node ./plain "$case" 77<kept; done >expected
            holds "$(wc -l <expected) >= 3"
            for layout in '' '--boards 2' --isolate; do
                run 0 nxrun -n 3 $layout ./state "$case" 77<kept
                sort -s -k1,1 out | is expected
                [ $part = -DUNPACKED ] || lacks err 'isolated|warning'
            done
        done
    done
done

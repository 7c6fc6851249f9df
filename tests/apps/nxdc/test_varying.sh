# Arrays of varying size in `in` and `out`, and the language in 32 bits.
source "$(dirname "$0")/../../lib.sh"

sorts() {
    for count in 0 1 300; do
        for balancer in neighbourhood random; do
            run 0 nxrun -n 4 "$@" ./varying $count --balancer $balancer
            { seq 0 $((count - 1)) | awk '{ print $1 * 7919 % 1009 }' | sort -n
                printf '%s\n' 'ab 0' 'abc 10' 'abcc 30'; } | is out
            lacks err warning
        done
    done
}

run 0 nxdc -O2 -Wall -Wextra "$HERE/programs/varying.dc" -o varying
is err </dev/null
sorts
sorts --isolate --check
run 1 nxrun -n 4 ./varying -5
has err 'varying.dc:20: error: node sort: in->keys would have -5 elements'

# The arrays are freed: four times the keys take about four times the memory, not n log n.
peak() {
    run 0 nxrun -n 1 ./varying "$1" --chare-stats
    sed -nE 's/.*peak ([0-9]+) bytes.*/\1/p' err
}
holds "$(peak 16000) < 4.1 * $(peak 4000)"

nxcc -m32 --period-tools >/dev/null 2>&1 || { skip_part "the 32-bit builds, which need 'make m32'"; exit; }
nxdc -m32 -O2 "$HERE/programs/varying.dc" -o varying
sorts
for bits in 32 64; do
    nxdc -m$bits -O2 "$HERE/programs/language.dc" -o language
    run 0 nxrun -n 4 ./language abcdef
    mv out out$bits
done
is out32 <out64

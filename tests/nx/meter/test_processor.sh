# The cache and the pipelines, as compiled programs meet them.
source "$(dirname "$0")/../../legacy/lib.sh"

value() {
    awk -v name="$2" '$1 == name { print $2 }' "$1"
}

# The prices are given here, so that the closed formulas below hold whatever the default's are.
machine=(-q -m ipsc860-0.1 --set{=cache_size=8K,=memory_latency=100ns,=memory_word=50ns}
    --set{=memory_page_miss=200ns,=tlb_miss=500ns,=pipeline_step=25ns,=pipeline_startup=2us})

# timed FILE NXRUN_ARGUMENTS...
timed() {
    nxrun "${machine[@]}" -n 1 "${@:2}" >"$1"
}

# compare SCALAR VECTOR PIPELINED_LOOPS: those gain, and the rest cost what they did.
compare() {
    for name in $(cut -d ' ' -f 1 "$1"); do
        if [[ " $3 " == *" $name "* ]]; then
            holds "$(value "$1" "$name") >= 1.5 * $(value "$2" "$name")"
        else
            near "$(value "$2" "$name")" "$(value "$1" "$name")" 0.03
        fi
    done
}

# A row misses once for each line, and a column at every element, in the TLB too.
check_strides() {
    holds "$(value "$1" columns) >= 1.2 * $(value "$1" rows)"
    near "$(value "$1" rows) - $(value "$1" cached)" "65536 * 0.3 + 512 * 0.7" 0.01
    near "$(value "$1" columns) - $(value "$1" cached)" "262144 * (0.3 + 0.2 + 0.5)" 0.01
}

for width in $WIDTHS; do
    build memory "$width" -Mvect
    mv memory vector
    build memory "$width"
    timed strides ./memory strides
    check_strides strides
    timed scalar.out ./memory shapes
    timed vector.out ./vector shapes
    compare scalar.out vector.out "triad dot ahead pointers"

    # With no cache, -Mvect changes nothing.
    timed scalar.off --set cache_size=0 ./memory shapes
    timed vector.off --set cache_size=0 ./vector shapes
    is vector.off <scalar.off

    # Raising a price by a microsecond adds as many microseconds as a naive cache has such events.
    for seed in 1 2 3; do
        timed plain ./memory scattered $seed
        timed fills --set memory_latency=1.1us ./memory scattered $seed
        timed words --set memory_word=1.05us ./memory scattered $seed
        for event in fills words; do
            near "$(value $event scattered) - $(value plain scattered)" "$(value plain $event)" 1e-6
        done
    done

    # The checker sends every miss of the first way to the runtime, which then has the last word.
    for size in 4K 8K 16K; do
        timed plain --set cache_size=$size ./memory scattered 1
        timed checked --set cache_size=$size --check ./memory scattered 1
        is checked <plain
    done

    run 0 nxrun "${machine[@]}" -n 1 ./memory stale 1

    in_every_layout 0 "${machine[@]}" -n 2 ./memory callbacks
    holds "$(wc -l <out) == 10"
    in_every_layout 0 "${machine[@]}" -n 4 ./memory everywhere
    far=$PWD/a-folder-with-a-long-name$width
    mkdir "$far"
    cp "$HERE/programs/memory.c" "$far"
    nxcc -O2 "$width" -DNX_PROTOTYPES -I"$ROOT" -o "$far/memory" "$far/memory.c" -Wl,-rpath,"$far"
    PADDING=$(printf '%777s' '') nxrun "${machine[@]}" -n 4 --shorten-horizons 5 --stack 3M \
        "$far/memory" everywhere | is packed.out

    nxf77 -O2 "$width" -o scalar "$HERE/period/memory.f"
    nxf77 -O0 "$width" -Mvect=unroll -o vector "$HERE/period/memory.f"
    timed scalar.out ./scalar
    timed vector.out ./vector
    check_strides scalar.out
    sed -i '/^columns\|^cached/d' scalar.out
    compare scalar.out vector.out "rows triad unrolled"
done

# Nests and searches cost what they do access by access. With no cache they cost exactly that, even
# where a price is no whole number of picoseconds.
for flags in -O0 '-O2 -fchecking' "-O3 ${WIDTHS##* }"; do
    # shellcheck disable=SC2086
    build loops $flags -DPROBED -lm && mv loops probed && build loops $flags -lm
    timed probed.out ./probed
    timed loops.out ./loops
    holds "$(wc -l <loops.out) == 21"
    while read -r name expected; do
        near "$(value loops.out "$name")" "$expected" 0.01
    done <probed.out
    timed probed.off --set cache_size=0 --set node_speeds=0.7 ./probed
    timed loops.off --set cache_size=0 --set node_speeds=0.7 ./loops
    is loops.off <probed.off
done

# A loop's cost is spread over its passes, so a handler is not kept waiting.
build interrupted -Mvect
in_every_layout 0 "${machine[@]}" -n 2 ./interrupted
holds "$(wc -l <out) == 6"
while read -r _ delay; do
    holds "$delay > 78 && $delay < 140"
done <out

# The trace is the same in every layout, and the report has each line's misses.
line_of() {
    echo "memory.f:$(grep -nF "$1" "$HERE/period/memory.f" | cut -d : -f 1)"
}
nxrun "${machine[@]}" -n 4 --trace packed.json ./memory everywhere | is <(nxrun "${machine[@]}" -n 4 ./memory everywhere)
nxrun "${machine[@]}" -n 4 --isolate --trace isolated.json ./memory everywhere >out
is isolated.json <packed.json
has packed.json '"at":"memory.c:[0-9]+","misses":[1-9]'
run 0 nxrun "${machine[@]}" -n 2 --trace vector.json ./vector
run 0 nxlab report vector.json --out page
has out "^$(line_of 'B(I) + Q * C(I)') .* yes"
has page/lines.csv "^$(line_of 'B(I) + Q * C(I)'),60000,[0-9.e-]+,yes,20000$"
has page/lines.csv "^$(line_of 'A(I - 1) + B(I)'),1000[0-4],[0-9.e-]+,no,0$"
has page/index.html "$(line_of 'A(I - 1) + B(I)')"

run 2 nxrun --set cache_size=5000 --show-profile
has err "cache_size: '5000' is out of range; it must be 0, or a multiple of 4 KiB"

# What the meter costs a compute-bound Fortran program, with the cache model and without. The
# baseline gets every option that nxf77 gives GCC, but for the meter itself.
source "$(dirname "$0")/lib.sh"

mapfile -t flags < <(nxf77 --show-cflags | grep -v '^-fplugin')
nxf77 -O2 -o metered "$HERE/period/compute.f"
read -ra compiler < <(sed -n 3p "$ROOT/build/lib/nxcube/compiler/toolchain")
"${compiler[@]}" "${flags[@]}" -O2 -o plain \
    "$HERE/period/compute.f"
for loop in product relaxation particles sorting; do
    for goal in 0:1.15 8K:2.5; do
        times=$(ratio 9 nxrun -n 1 --set cache_size="${goal%:*}" ./metered $loop / ./plain $loop)
        is first.out <second.out
        figure "Fortran $loop, cache_size = ${goal%:*} / the same unmetered" "$times" '<=' "${goal#*:}"
    done
done

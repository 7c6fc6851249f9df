# BLAS called by value, and the time of LAPACK's less common routines.
source "$(dirname "$0")/lib.sh"

for width in $WIDTHS; do
    for style in -UPROTOTYPES -DPROTOTYPES; do
        run 0 nxcc $width -O2 -fchecking $style -o values values.c
        has err 'idamax counts from 0'
        lacks err 'not charged'
        gives 0 -n 1 ./values <<<$'-5 5 7 1\n-18 21\n3 18\n20 -12\n52.5'
        near $(head -n 1 err) 0.01
    done

    nxcc $width -o cblas cblas.c
    gives 0 -n 1 ./cblas <<<'1.00 46.75'

    run 0 nxf77 $width -O2 -o families families.f
    is err </dev/null
    in_every_layout 0 -n 1 ./families
    value() { awk -v name=$1 -v n=${3:-1} -v i=$2 '$1 == name && ++seen == n { print $i }' out; }
    holds "$(value norm 2) == 4 && $(value norm 3) > 0 && abs($(value clock 2)) < 0.0001"
    for routine in packed full some; do
        near "$(value $routine 2)" "$(awk 'BEGIN { printf "%.9f", 2 - 2 * cos(atan2(0, -1) / 61) }')" 1e-6
    done
    near "$(value packed 3)" "$(value full 3)" 0.001
    holds "$(value some 3 2) > 1.1 * $(value some 3 1)"
    near "$(value some 3 3) - $(value some 3 2)" "$(value some 3 2) - $(value some 3 1)" 0.001
    # Hessenberg form takes 10/3 n^3 flops, and a symmetric eigenproblem 26/3 n^3 + 30 n^2.
    near "($(value hessenberg 3) - $(value query 3)) / $(value full 3)" '10 / 27.5' 0.01
done

echo 'main() { double x[2] = {1, 2}, sdot(); printf("%g\n", sdot(x, x)); saxpy(1, 2.0); }' >user.c
echo 'double sdot(a, b) double *a, *b; { return a[1] + *b; } saxpy(n, a) double a; { printf("%g\n", a); }' >own.c
nxcc -w -c own.c
ar rc libown.a own.o
nxcc -o own user.c libown.a
gives 0 -n 1 ./own <<<$'3\n2'

echo 'main() { int n = 1; double x; dscal(&n, &x, &x, &n); return ddot(1, &x, 1, &x, 1); }' >wrong.c
run 1 nxcc -o wrong wrong.c
has err 'wrong.c:1: dscal takes .* call dscal_'
has err 'wrong.c:1: ddot returns a real number'

# Whatever has no row is named.
echo 'main() { return ilaver_() + dspev_() + cblas_zgemm(); }' >free.c
run 0 nxcc -o free free.c
has err 'not charged: ilaver_$'

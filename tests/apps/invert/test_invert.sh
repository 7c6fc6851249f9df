#!/usr/bin/env bash
# The answers of invert, and what it refuses.
source "$(dirname "$0")/../../lib.sh"
source "$ROOT/tests/kernels/adaptive/log.sh"
build against_lapack -lmatrix

# matrix FILE ORDER ELEMENT: ELEMENT is an awk expression in i, j and n, from 1.
matrix() {
    awk -v n="$2" "BEGIN { print \"%%MatrixMarket matrix array real general\"; print n, n
        for (j = 1; j <= n; j++) for (i = 1; i <= n; i++) printf \"%.17g\\n\", ($3) }" >"$1"
}

# agrees MATRIX_OR_ORDER TOLERANCE: x.mtx is LAPACK's inverse. Sets `norm` to its true residual.
agrees() {
    read -r difference norm < <(nxrun -n 1 --quiet ./against_lapack x.mtx "$1")
    holds "$difference <= $2"
}

for shape in '1 1' '2 1' '7 3' '33 32' '50 7' '40 500' '150 70' '96 24'; do
    read -r order block <<<"$shape"
    run 0 nxrun -n 4 invert --random "$order" --block "$block" --inverse x.mtx
    agrees "$order" 1e-11
    holds "$(reported operations) == 2 * $order ^ 3"
done
holds "$(reported residual) > $norm / 5 && $(reported residual) < $norm * 5"

# Nothing but the matrix and the block size decides the bits.
for how in '-n 1 invert' '-n 2 invert' '-n 40 -m ideal invert' '-n 9 -m lan invert --naive' \
    '-n 6 --set pool=0 invert' '-n 3 --isolate invert'; do
    # shellcheck disable=SC2086
    run 0 nxrun $how --random 96 --block 24 --inverse y.mtx
    cmp x.mtx y.mtx
done

# Every diagonal block of these is singular.
matrix reversed.mtx 20 '(i + j == n + 1) * i'
run 0 nxrun -n 4 invert --matrix reversed.mtx --block 5 --inverse x.mtx
agrees reversed.mtx 0
if have_shared matrices/west0067.mtx; then
    for block in 1 8 16 67; do
        run 0 nxrun -n 4 invert --matrix "$SHARED/matrices/west0067.mtx" --block $block --inverse x.mtx
        agrees "$SHARED/matrices/west0067.mtx" 1e-13
    done
fi

# Neither ill conditioning nor bad scaling is singularity.
matrix hilbert.mtx 8 '1 / (i + j - 1)'
matrix columns.mtx 12 '(sin(i * j) + 4 * (i == j)) * 1000 ^ j'
matrix rows.mtx 12 '(sin(i * j) + 4 * (i == j)) * 1000 ^ i'
for name in hilbert columns rows; do
    run 0 nxrun -n 4 invert --matrix $name.mtx --block 3 --inverse x.mtx
    agrees $name.mtx 1e-6
done

run 0 nxrun -n 4 invert --matrix columns.mtx
holds "$(reported residual) > 1 && $(reported evened | tr -d ,) < 1e-13"

# The ends of the range of doubles.
for size in 1.7e308 3e-308; do
    matrix edge.mtx 3 "(i == j) * $size"
    run 0 nxrun -n 2 invert --matrix edge.mtx
    has out '^residual +[0-9.]+e(-1[4-9]|\+00)$'
done
for element in '(i > j ? -1 : 1) * 1e308' '(i == j) * 1e-300 * 1e-20'; do
    matrix edge.mtx 3 "$element"
    run 2 nxrun -n 2 invert --matrix edge.mtx
    has err '^invert: inverting edge.mtx overflows'
done

# Singular matrices, with a pivot that is zero or only nearly so. The older result survives.
cp x.mtx before.mtx
for element in 0 'i + j * n' '(j != 19) * sin(i * j)' 'sin(i * (j == 17 ? 2 : j))' \
    'sin((i == 20 ? 1 : i) * j) / 3' '1 / (i + j - 1)'; do
    matrix singular.mtx 20 "$element"
    run 2 nxrun -n 4 invert --matrix singular.mtx --block 6 --inverse x.mtx
    has err '^invert: singular.mtx is singular'
    holds "$(wc -l <err) == 1"
done
cmp x.mtx before.mtx

run 0 nxrun -n 2 invert --random 3 --inverse -
has err '^residual'
lacks out residual
run 1 nxrun -n 2 invert --random 3 --inverse /dev/full
has err 'cannot write /dev/full'
run 2 nxrun -n 4 invert
has err 'give either --matrix FILE or --random N'
run 2 nxrun -n 4 invert --matrix absent.mtx
has err 'absent.mtx'
run 2 nxrun -n 4 invert --random 300 --block 2
has err 'give 3 or more'
run 2 nxrun -n 4 invert --random 8 --inverse absent/x.mtx
has err 'cannot write absent/x.mtx'
run 2 nxrun -n 4 invert --matrix x.mtx --inverse ./x.mtx
has err 'writing ./x.mtx would replace x.mtx'
run 2 nxrun -n 4 invert --random 8 --inverse ./saved --checkpoint saved
has err 'writing .*saved would replace .*saved'
run 2 nxrun -n 4 invert --matrix x.mtx --checkpoint x.mtx
has err 'x.mtx is not a checkpoint'
cmp x.mtx before.mtx

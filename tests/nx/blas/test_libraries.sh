# The host's BLAS, LAPACK and OpenMP serve each node as if it had them to itself.
source "$(dirname "$0")/../../lib.sh"
cp "$HERE"/period/* .

nxf77 -c handler.f
ar rc libhandler.a handler.o
for handler in handler.o libhandler.a; do
    nxf77 -o mistakes mistakes.f $handler
    in_every_layout 0 -n 2 ./mistakes
    is out <<<$'0 DPOTR 2 1\n0 DGEMV 8 2\n1 DPOTR 2 1\n1 DGEMV 8 2'
done
# The reference libraries' own XERBLA stops the program, and OpenBLAS's does not.
nxf77 -o mistakes mistakes.f
nxrun -n 1 ./mistakes >out 2>&1 || true
has out 'DPOTRF'

nxcc -O2 -o serial threads.c
run 0 nxcc -O2 -fchecking -fopenmp -o parallel threads.c
OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 nxrun -q -n 2 ./serial >expected
export OMP_NUM_THREADS=4 OPENBLAS_NUM_THREADS=4 OMP_SCHEDULE=dynamic,1
in_every_layout 0 -n 2 ./serial
is out <expected
in_every_layout 0 -n 2 ./parallel
has out '^openmp 1 1 1 1 1.000$'
has out "^$(grep -m 1 sums expected | tr + .)$"
near "$(awk '/seconds/ { print $2; exit }' out)" "$(awk '{ print $2; exit }' expected)" 0.05

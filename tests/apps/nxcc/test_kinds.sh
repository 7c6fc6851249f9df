# Options that change Fortran's kinds and names leave a call's meaning alone, or are refused.
source "$(dirname "$0")/lib.sh"

cat >expected <<'END'
clocks  2.0  2.0  0.0  2.0  2.0  0.0  2.0  2.0  2.0  2.0  2.0
values 0.00001 2.0
global  4.0 -1.0  2.5 -0.0  3 -6 T F
counts  2  2  1
END
for flags in '' '-O2 -r8' -fdefault-real-8 '-O2 -i8' '-r8 -fdefault-integer-8' \
    '-freal-4-real-8 -finteger-4-integer-8' -ff2c '-O2 -fsecond-underscore' '-O2 -r8 -m32'; do
    [[ $flags != *-m32 || $WIDTHS = *-m32 ]] || continue
    run 0 nxf77 -fchecking $flags -o kinds kinds.f
    in_every_layout 0 -n 2 ./kinds
    is out <expected
done

# program STATEMENT...: writes them to small.f.
program() {
    printf '      %s\n' "$@" END >small.f
}

# prints TEXT FLAG...: what node 0 of two prints, when small.f is built so.
prints() {
    run 0 nxf77 -o small small.f "${@:2}"
    in_every_layout 0 -n 2 ./small
    is out <<<"$1"
}

# refused PATTERN FLAG...
refused() {
    rm -f small
    run 1 nxf77 -o small small.f "${@:2}"
    has err "$1"
    [ ! -e small ] || fail "a program that was refused is there"
}

program 'N = MYNODE() + 1' 'CALL GISUM(N, 1, M)' "IF (MYNODE() .EQ. 0) PRINT '(I1)', N"
prints 3 -fno-underscoring
[[ $WIDTHS != *-m32 ]] || refused 'small.f:2: gisum takes INTEGER\*4' -m32 -i8

program 'K = -1' "CALL GOSSIP_CREATE(K, 'ring')" "IF (MYNODE() .EQ. 0) PRINT '(I1)', K"
for flags in -i8 -fno-underscoring -fsecond-underscore; do
    prints 1 $flags -lgossip
done

program 'REAL*4 X(2), W(2)' 'X = 1' 'CALL GSSUM(X, 2, W)' "IF (MYNODE() .EQ. 0) PRINT '(2F3.0)', X"
prints ' 2. 2.' -r8

program 'DOUBLE PRECISION X, W' 'X = 1' 'CALL GDSUM(X, 1, W)'
refused 'small.f:3: gdsum takes REAL\*8, and the options make this REAL\*16' -fdefault-real-8
refused 'gdsum takes REAL\*8, and the options make this REAL\*4' -freal-8-real-4

program 'EXTERNAL FLICK' 'CALL HRECV(1, N, 4, FLICK)'
refused 'hrecv takes INTEGER\*4' -i8

program 'REAL*8 X(2), DDOT' 'X = (/ 1, 2 /)' 'N = DDOT(2, X, 1, X, 1) + IDAMAX(2, X, 1)' \
    "IF (MYNODE() .EQ. 0) PRINT '(I1)', N"
prints 7 -r8 -i8

program 'REAL*8 A' 'CALL DGETRF(1, 1, A, 1, IPIVOT, INFO)'
refused 'dgetrf takes INTEGER\*4' -i8

program 'COMPLEX X, CDOTC' 'X = CDOTC(1, X, 1, X, 1)'
refused 'cdotc returns a COMPLEX value' -ff2c

# A program's own routines are built with its options, so calls to them are left as they are.
nxf77 -r8 -c callers.f own_kinds.f
run 1 nxf77 -o callers callers.o
has err 'callers.f:4: sscal takes REAL\*4'
run 0 nxf77 -o callers callers.o own_kinds.o
in_every_layout 0 -n 1 ./callers
is out <<<' 2.50 2.50'

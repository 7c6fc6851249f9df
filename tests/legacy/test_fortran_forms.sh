# Fortran that GCC refuses, or reads otherwise than Intel's compiler did.
source "$(dirname "$0")/lib.sh"
cp vax/* .

cat >answers <<'END'
node 1 7
F .EQ. T F T F T T T T T T F F
a string that runs to the end of its line and  goes on
F.EQ.F'!
 F T F T
 42 1.5.....  7  efgh
 3015    6
vax.dat 8 6 F
<N>'s 1 2 3<N>  2.5
<N>'s  1  2  3<N>   2.50
m 11 22 33
80000007 15 32 Z'1' 2.0
END
for width in $WIDTHS; do
    run 0 nxf77 $width -O2 -o forms forms.f
    is err </dev/null
    gives 0 -n 2 ./forms <answers
done
sed 's/$/\r/' forms.f >'crlf, too.f'
run 0 nxf77 -o forms 'crlf, too.f'
gives 0 -n 2 ./forms <answers

# Names and lines are the user's, through the preprocessor and INCLUDE, and beyond column 72.
mkdir sub
cat >sub/wide.F <<END
#define SAME .EQ.
      LOGICAL A
#include "set.h"
      IF (A SAME A) $(printf '%60s' '') PRINT '(A)', 'wide'
      INCLUDE 'wait.h'
      END
END
echo '      A = .TRUE.' >sub/set.h
printf 'C\n      IF (A .EQ.\n     &  A) CALL CRECV(1, I, 4)\n' >sub/wait.h
run 0 nxf77 -Mextend -MD -g -c sub/wide.F
has wide.d 'sub/set.h'
readelf --debug-dump=info,line wide.o >debug
has debug 'DW_AT_name.*sub/wide.F'
lacks debug 'nxcc-|copy\.f'
nxf77 -o wide wide.o
gives 3 -n 1 ./wide <<<wide
has err 'crecv.* at wait.h:3'
sed -i 's/^      END/      I = (\n&/' sub/wide.F
run 1 nxf77 -Mextend -c sub/wide.F
has err '^sub/wide.F:6:'
lacks err 'eqv'

# program LINE...: a main program of these statements, in p.f.
program() {
    printf '      %s\n' "$@" END | sed -E 's/^      ([0-9]{2}) /\1    /' >p.f
}
refused() {
    program "${@:2}"
    run 1 nxf77 -o p p.f
    has err "$1"
}
refused 'p.f:2: .*changes the <N>.*Split it' 'REAL A(9)' 'READ (5, 10) N, (A(I), I = 1, N)' \
    '10 FORMAT (I2, <N>F4.1)'
refused 'p.f:1: .*changes the <I>' 'PRINT 10, (I, I = 1, 3)' '10 FORMAT (I<I>)'
refused 'p.f:1: .*cannot be assigned' 'ASSIGN 10 TO K' 'PRINT K, 1' '10 FORMAT (I<N>)'
refused 'p.f:1: ASSOCIATEVARIABLE=K.*NEXTREC' 'OPEN (1, ASSOCIATEVARIABLE=K)'
refused 'already has basic type' 'INTEGER K' 'REAL K'
refused "p.f:1:.*Too many arguments in call to 'etime'" 'X = ETIME(1, 2, 3)'

program 'DECODE (2, 10, 2H12) I' 'ACCEPT 10, J' '10 FORMAT (I2)' 'PRINT 10, I + J'
sed -i 's/2H12/K/; 1i\      K = 2H12' p.f
nxf77 -o p p.f
echo 30 >in
gives 0 -n 1 ./p <<<42

# A backslash is ordinary, unless an option says otherwise or only an escape can end a string.
program "PRINT '(I1)', LEN('a\\n')"
run 0 nxf77 -o p p.f
has err 'p.f:1: warning: .*-fbackslash'
gives 0 -n 1 ./p <<<3
for case in '-fno-backslash 3' '-fbackslash 2' '-Mbackslash 3' '-Mnobackslash 2'; do
    run 0 nxf77 ${case% *} -o p p.f
    is err </dev/null
    gives 0 -n 1 ./p <<<"${case#* }"
done
program "PRINT '(A)', 'don\\'t\\n\\\\'"
nxf77 -o p p.f
gives 0 -n 1 ./p <<<$'don\'t\n\\'

# The program's own routine wins over an intrinsic: from an archive, when the source is gone too.
for width in $WIDTHS; do
    cp caller.f gone.f
    nxf77 $width -O2 -c gone.f owner.f
    rm -f gone.f libowner.a
    ar rc libowner.a owner.o
    run 0 nxf77 $width -o own gone.o libowner.a
    has err "note: calls of 'gamma' go to the program's own"
    lacks err 'warning|erf|sum'
    gives 0 -n 1 ./own word <<<$'ab\n -5.0 77 0.0 3.0\nword\n 24.0'
done
program "PRINT '(2F5.1)', SCALE(2.0, 3.0, 4.0), GAMMA(3.0)"
cat owner.f >>p.f
nxf77 -o p p.f
gives 0 -n 1 ./p <<<' 24.0 -3.0'
program "PRINT '(F5.1)', GAMMA(5.0)"
run 0 nxf77 -o p p.f
is err </dev/null
gives 0 -n 1 ./p <<<' 24.0'

# Fortran 90 keeps its intrinsics, with a warning.
program 'INTEGER :: TIME' 'PRINT "(L1)", TIME() .EQ. 77'
run 0 nxf77 -o p p.f owner.f
has err "warning: .*has its own routine 'time'"
gives 0 -n 1 ./p <<<F

# What period makefiles and configure scripts ask of the tools.
source "$(dirname "$0")/lib.sh"
PATH=$(nxcc --period-tools):$PATH

cat >where.c <<'END'
main()
{
#ifdef i860
    printf("i860 ");
#endif
#ifdef __PARAGON__
    printf("Paragon ");
#endif
    printf("%s\n", mynode() == myhost() ? "host" : "node");
}
END
says() {
    "${@:2}" -o where where.c
    run 0 nxrun -n 1 ./where
    is out <<<"$1"
}
says 'i860 node' icc
says 'i860 Paragon node' cc -nx
says 'host' cc
says 'node' nxcc
printf '      IF (MYNODE() .NE. MYHOST()) PRINT "(A)", "node"\n      END\n' >where.f
f77 -nx -o where where.f
gives 0 -n 1 ./where <<<node

# Objects joined by ld860 are still metered, and ar860 takes the key l.
echo 'double spin(n) { double x = 1; while (n--) x /= 1.5; return x; }' >spin.c
echo 'main() { double t = dclock(); spin(1000); printf("%.6f\n", dclock() - t); }' >timer.c
icc -c spin.c timer.c
icc -o apart spin.o timer.o
ld860 -r -o both.o spin.o timer.o
ar860 crl libboth.a both.o
icc -o joined libboth.a
nxrun -n 1 ./apart >apart.out
holds "$(cat apart.out) > 0.0005"
gives 0 -n 1 ./joined <apart.out

# A probe for Fortran's way of naming reads the first such string in an object.
printf '      SUBROUTINE NAME_PROBE\n      CALL OTHER_PROBE\n      END\n' >probe.f
if77 -c probe.f
strings -a probe.o | grep -i _probe | sort -u >names
is names <<<$'name_probe_\nother_probe_'

# i860 assembly is left out, and the link says whether it was needed.
for routine in memcpy twiddle; do
    printf '// copies\n\t.globl _%s\n_%s:\tld.l 0(r17), r18\n\tbri r1\n\t st.l r18, 0(r16)\n' \
        $routine $routine >$routine.s
    echo "main(n) { char to[4]; $routine(to, \"abc\", n + 3); puts(to); }" >$routine.c
done
run 0 as860 -o fast.o memcpy.s
has err '^memcpy.s: warning: i860 assembly .* is left out'
icc -o copy memcpy.c fast.o
gives 0 -n 1 ./copy <<<abc
run 1 icc -o twiddle twiddle.c twiddle.s
has err '^twiddle.s: warning: i860 assembly'
has err "undefined reference to .twiddle'"
echo 'no such instruction' >typo.s
run 1 as860 -o typo.o typo.s
lacks err 'left out'

# cpp860 leaves Fortran's tabs and its // alone.
printf '#define CAT(a, b) a/**/b\n\tCAT(X,1) = A // B\n' | cpp860 -P | grep . >plain.f
is plain.f <<<$'\tX1 = A // B'

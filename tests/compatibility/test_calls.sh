# Every call, header, library and period command is still there.
source "$(dirname "$0")/release.sh"

# A paragraph of `calls` is the options to link with, and then names.
awk -v RS= '{ file = "uses" NR ".c"; print $1 >(file ".options")
    for (i = 2; i <= NF; i++) {
        printf "extern char name%d __asm__(\"%s\");\n", i, $i >file
        printf "char *volatile use%d = &name%d;\n", i, i >file
    }
    print "int main(void) { return 0; }" >file }' calls
for source in uses*.c; do
    # shellcheck disable=SC2046
    run 0 nxcc -o uses "$source" $(tr , ' ' <"$source.options")
    run 0 nxrun -n 1 ./uses
done

for header in adaptive chare cube dc detect detect_tokens detect_truth gauss_jordan gossip jacobi \
    matrix mesh nx program varargs; do
    echo "#include <$header.h>" >$header.c
done
run 0 nxcc -fsyntax-only [a-rv]*.c
for header in fcube fnx; do
    printf "      include '%s.h'\n      end\n" $header >$header.f
    run 0 nxf77 -fsyntax-only $header.f
done

for command in icc if77 cc f77 ar860 as860 nm860 ranlib860 size860 strip860 getcube cubeinfo load \
    startcube waitcube killcube relcube; do
    [ -x "$(nxcc --period-tools)/$command" ] || fail "$command is gone"
done

# What period C++ programs do, at each width, packed and isolated.
source "$(dirname "$0")/lib.sh"
cd cxx
echo 'main() { greet_(); }' >from_c.c
echo 'long calls_ginv() { return ginv(3L); }' >own.c
printf '      call greet\n      end\n' >from_fortran.f

for width in $WIDTHS; do
    tools=$(nxcc $width --period-tools)
    "$tools/icc" -c own.c
    run 0 "$tools/iCC" -O2 -fchecking -o habits habits.C own.o -node -lC
    lacks err 'error|not charged'
    gives 0 -n 2 ./habits <<'END'
not the end
sent on 2 1 77: 2 4 1, -2 1
8 9 001 ff  fe
12 1 No such file or directory
END

    # Any of the commands links C++.
    "$tools/iCC" -c greet.cxx
    run 0 "$tools/icc" -o from_c from_c.c greet.o
    is err </dev/null
    run 0 "$tools/if77" -o from_fortran from_fortran.f greet.o -lstdc++
    is err </dev/null
    for program in ./from_c ./from_fortran; do
        gives 0 -n 1 $program <<<$'greeted 1\ndone'
        ran_packed -n 2 $program
    done
    "$tools/CC" -o host host.cc
    run 0 ./host
    is out <<<$'greeted 1\ndone\nhost 1'
done

# The meter charges C++ as it does C, whichever file's copy of a template the linker keeps.
nxcc -O2 -o in_c work1.c work2.c
nxrun -n 1 ./in_c >in_c.out
has in_c.out '^1.998e\+06 0.00'
for levels in '-O0 -O2' '-O2 -O0'; do
    nxc++ "${levels% *}" -c work1.c
    nxc++ "${levels#* }" -c work2.c
    nxc++ -o in_cxx work1.o work2.o
    gives 0 -n 1 ./in_cxx <in_c.out
done

# GCC 2 was ig++, with options of its own, and let const stand before a conversion.
cat >convert.cc <<'END'
#include <stdio.h>
struct ref {
    char *text;
    inline const operator char *() const { return text; }
    const operator int() { return 7; }
};
main() { ref one = {"held"}; const ref &same = one; printf("%s %d\n", (char *) same, (int) one); }
END
run 0 "$tools/ig++" -mnx -mnoieee -o convert convert.cc -lg++
gives 0 -n 1 ./convert <<<'held 7'

# TRUE and FALSE are nx.h's or the program's own.
printf '#include <nx.h>\nenum truth { FALSE };\nint both = TRUE + FALSE;\n' >truth.cc
run 0 nxc++ -c truth.cc

# An error that no mending removes is shown at its line, without those that it does.
printf 'int f()\n{\n    for (int i = 0; i < 3; i++);\n    return i +\n    absent;\n}\n' >wrong.cc
run 1 nxc++ -c wrong.cc
has err "^wrong.cc:5:.*'absent' was not declared"
lacks err "'i' was not declared"

# What is not mended is told its edit, even if GCC only warns of it.
printf '%s\n' '#include <fstream.h>' 'void a() { ofstream o("a", ios::out | ios::nocreate); }' \
    'void b() { ofstream o("a", ios::noreplace); }' 'void c(ofstream &o) { o.attach(1); }' \
    'void d(ofstream &o) { o.open("a", ios::out, 0644); }' 'enum bool { false, true };' \
    'struct e { int v[1]; void f(int n = 1); int &g() const { return v[0]; } };' \
    'void e::f(int n = 1) {}' 'int h() return t; { t = 1; }' >edits.cc
run 1 nxc++ -std=gnu++17 -c edits.cc
for edit in {2,3,4}':.*stdiobuf' '5:.*remove the third' '6:.*remove this enum' \
    '7:.*put const before' '8:.*remove the default' "9:.*write 'T f.. \{ T t;'"; do
    has err "^edits.cc:$edit"
done
while IFS='|' read -r status edit source; do
    printf '%b\n' "$source" >edit.cc
    run "$status" nxc++ -c edit.cc
    has err "^edit.cc:.* note: .*$edit"
done <<'END'
1|use the standard library's|#include <String.h>
0|takes no descriptor|#include <fstream.h>\nofstream to(1);
0|write std::complex<double>|#include <complex.h>\ncomplex z(1, 2);
END

printf '#include <cube.h>\nint main() { csend(1, 2.5); }\n' >misuse.cc
run 1 nxc++ -c misuse.cc
has err '^misuse.cc:2:.*error'

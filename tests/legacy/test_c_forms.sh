# Period C that GCC refuses or misreads, and that nxcc mends in a copy.
source "$(dirname "$0")/lib.sh"
export TMPDIR=$WORK/temporary
mkdir "$TMPDIR"
before=$(cksum forms.c forms.h)
line=$(grep -n __LINE__ forms.c | cut -d: -f1)

for width in $WIDTHS; do
    run 0 nxcc $width -O2 -MMD -o forms forms.c
    is err </dev/null
    gives 0 -n 2 ./forms <<END
field1 is 11
11 22 1 2
hello there
1008 103 1 1
7 1 8
5 6 7 12
node 1 at line $line
END
    HANG=1 run 3 nxrun -n 2 ./forms
    has err "crecv\(type 6\), at forms.c:$((line + 2))\b"
    has forms.d 'forms.c .*forms.h'
done
[ "$before" = "$(cksum forms.c forms.h)" ] || fail 'a source file was changed'

# prints TEXT OPTION...: the program on standard input prints that, and compiles without a word.
prints() {
    cat >small.c
    run 0 nxcc "${@:2}" -o small small.c
    is err </dev/null
    run 0 nxrun -n 1 ./small
    is out <<<"$1"
}

# GCC would take this one, and give "x".
prints 'north' <<<$'#define NAME(x) "x"\nmain() { puts(NAME(north)); }'
# This one means something either way, so it is ANSI C unless the user says otherwise.
ambiguous=$'#define SHOW(n) printf("n=%d\\n", n)\nmain() { SHOW(1 + 2); }'
prints 'n=3' <<<"$ambiguous"
prints '1 + 2=3' -traditional <<<"$ambiguous"
for header in '' '#include <errno.h>'; do
    prints 2 <<<"$header"$'\nextern long errno;\nmain() { open("none", 0); printf("%d\\n", (int) errno); }'
done
# void * and char * were one type, in whichever declaration.
prints 'b c d 4' <<'END'
void *second(void *, int), *table;
int third(void *), last(char *);
char *second(char *text, int step) { return text + step; }
third(text)
char *text;
{ return text[2]; }
int last(void *text) { return ((char *) text)[3]; }
extern char *table;
main() {
    table = "abcd";
    printf("%c %c %c %d\n", *second(table, 1), third(table), last(table), (int) strlen(table));
}
END
# A mended file may be modern too.
prints 'n=3' <<'END'
#include <stdio.h>
#define SHOW(n) fprintf(out, "n=%d\n", n)
FILE *out = stdout;
static inline int first(const int *restrict values) { return *values; }
int main(void) { for (int i = 3; i < 4; i++) SHOW(first(&i)); }
END

for width in $WIDTHS; do
    cat >xdr.c <<'END'
#include <rpc/rpc.h>
main()
{
    XDR stream;
    char bytes[4];
    int value = 258;
    xdrmem_create(&stream, bytes, 4, XDR_ENCODE);
    xdr_int(&stream, &value);
    printf("%d %d %d %d\n", bytes[0], bytes[1], bytes[2], bytes[3]);
}
END
    nxcc $width -o xdr xdr.c -lrpc
    gives 0 -n 1 ./xdr <<<'0 0 1 2'
done

# refused PATTERN: the program on standard input is, with that in the message.
refused() {
    cat >bad.c
    run 1 nxcc -c bad.c
    has err "$1"
    [ ! -e bad.o ] || fail 'an object was left'
}
refused "^bad.c:2: note: .*write 'x = \(T\) x \+ n'" <<<$'f(c) char c; {\n(int) c += 1; }'
refused "^bad.c:2: note: .*remove 'const'" <<<$'#include <stdio.h>\nFILE *const f = stdout;'
refused "^bad.c:2:.*conflicting types for 'f'; have 'int.void \*, double" \
    <<<$'int f(void *, int);\nint f(void *p, double x) { }'
refused "^bad.c:2:.*conflicting types for 'f'" <<<$'int f(void *, int);\nint f(char *p, double x) { }'
refused '^bad.c:1:.* note: remove the folder' <<<'#include "/usr/i860/include/cube.h"'
refused '^bad.c:1:.*negative' <<<'f(n) short n; { ((int *) n)++; }'
refused "^bad.c:4:.*'lost' undeclared" <<<$'#include <stdio.h>\nFILE *f = stdout;\n\nint n = lost;'
refused '^bad.c:1:.*#error stop' <<<$'#error stop\nint a/**/;'
refused 'macro .F. requires 2 arguments' <<<$'#define F(a, b) a/**/b\nint F(x);'
refused "expected declaration or statement at end of input" <<<$'f() {\nstatic g(a) int a; { }'
[ -z "$(ls "$TMPDIR")" ] || fail 'a temporary file was left'

echo 'switch_stacks(distance) { alloca(distance); }' >threads.c
run 0 nxcc -c threads.c
has err '^threads.c:1:.* note: a node has one stack'

# A build that is probably wrong in 64 bits says so, once.
doubted() {
    cat >narrow.c
    run 0 nxcc -c narrow.c
    has err "$1.*-m32"
    holds "$(grep -c -e -m32 err) == 1"
    if [[ $WIDTHS == *-m32* ]]; then
        run 0 nxcc -m32 -c narrow.c
        is err </dev/null
    fi
}
doubted 'narrow.c:2:.*csend is given 4 bytes' <<<$'f() { long n;\ncsend(1, &n, 4, 0, 0); crecv(1, &n, 4); }'
doubted 'crecv is given 4 bytes' <<<'f() { long a[10]; crecv(1, a, 40); }'
doubted 'isend is given 4 bytes' <<<'f(a, n) long *a; { isend(1, a, n * sizeof (int), 0, 0); }'
doubted 'count_ seems to take an INTEGER' <<<'typedef long integer; count_(n) integer *n; { *n = 1; }'
doubted 'dscal_ seems to be given a long' <<<'f(x) double *x; { long n = 1; dscal_(&n, x, x, &n); }'
doubted 'a pointer does not fit an int' <<<'f(p) char *p; { return (int) p; }'
run 0 nxcc -Werror -c -x c - <<<'f() { long n; csend(1, &n, 4, 0, 0); }'
cat >sound.c <<'END'
#include <stdint.h>
wide_(n) int64_t *n; { long a[4]; int i; csend(1, a, sizeof a, 0, 0); csend(1, &i, 4, 0, 0);
                       csend(1, a, *n * sizeof (long), 0, 0); csend(1, a, 0, 0, 0); }
END
run 0 nxcc -c sound.c
is err </dev/null

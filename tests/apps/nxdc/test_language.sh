# Programs in the divide-and-conquer language, compiled and run.
source "$(dirname "$0")/../../lib.sh"

cp "$HERE"/programs/*.dc "$HERE"/period/*.dc .
run 0 nxdc -O2 language.dc -o language
is err </dev/null
for options in '1 language' '2 language --balancer=random' '5 language --balancer steal'; do
    # shellcheck disable=SC2086
    run 0 nxrun -n ${options/language/./language} abcdef
    is out <<'END'
scopes 43 6 8 4 1005 3 fire p;
some abcd 70
again 128
first 18
arrays abc 2 2.5
quiet
END
done
in_every_layout 0 -n 4 ./language abcdef

# Period C, saved on Windows, compiled apart from its linking, with a C file beside it.
{ printf '\xef\xbb\xbf'; sed 's/$/\r/' powers.dc; } >'two words.DC'
echo 'int fire, set; int when(void) { return fire + set; }' >plain.c
run 0 nxdc -c -MMD 'two words.DC' plain.c
is err </dev/null
has 'two words.d' 'words\.DC'
nxdc 'two words.o' plain.o -o powers
run 0 nxrun -n 4 ./powers
echo 0 1 4 9 16 25 36 49 64 81 100 121 144 169 196 225 | is out

nxdc mistakes.dc -o mistakes
# mistake LETTER PATTERN: it is reported once, wherever and however often it happens.
mistake() {
    for nodes in 1 6; do
        run 1 nxrun -n $nodes ./mistakes "$1"
        has err "$2"
        [ "$(grep -c error: err)" = 1 ] || fail "not one error: $(cat err)"
        lacks err deadlock
    done
}
mistake f '^mistakes.dc:5: error: node leaf can never finish'
mistake w '^mistakes.dc:25: note: this when-block waits for p\[1\], p\[2\], never,'
mistake m '^mistakes.dc:37: note: this when-block waits for p\[0\],'
mistake t '^mistakes.dc:21: error: p\[0\] is still running'
mistake i '^mistakes.dc:22: error: there is no p\[105\]'
mistake n '^mistakes.dc:5: error: node leaf: out->bytes would have -1 elements'
run 2 nxrun -n 6 ./mistakes x
lacks err deadlock
run 0 nxrun -n 6 ./mistakes -
echo done | is out
has err '^mistakes.dc:38: note: main ended without this when-block: it waits for other'
run 2 nxrun -n 6 ./mistakes --balancer best
echo "--balancer: 'best' is not one of: neighbourhood steal random acwn" | is err

echo 'node f { node f : p; init : { fire p; } } node main { node f : p; init : { fire p; } }' >deep.dc
nxdc deep.dc -o deep
run 1 nxrun -n 2 ./deep --balancer steal
has err '^deep.dc:1: error: node f is more than 100000 levels below main'

# The first program of each page of the manual.
first_listing() {
    awk '/^```/ { fences++; next } fences == 1' "$ROOT/docs/$1.md"
}
first_listing divide-and-conquer >fib.dc
nxdc fib.dc -o fib
run 0 nxrun -n 16 ./fib 30
echo 832040 | is out
first_listing chare >squares.c
nxcc squares.c -o squares -lchare
run 0 nxrun -n 8 ./squares --balancer random
echo 338350 | is out

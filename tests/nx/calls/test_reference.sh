# docs/calls.md has every call of the headers, Fortran has them too, and the page's examples run.
source "$(dirname "$0")/../../lib.sh"
page=$ROOT/docs/calls.md

sed -nE 's/^NX_((CALL|DECLARE)\([a-z ]+, |SIZE_CALL\()([A-Za-z]\w*),.*/\3/p' \
    "$ROOT"/nx/include/{cube,nx}.h >calls
holds "$(wc -l <calls) > 90"
nm -D --defined-only "$ROOT/build/lib/nxcube/64/libnx.so" >symbols
for call in $(<calls); do
    has "$page" "^\| .*\`([a-z]+ = )?$call[(\`]"
    [[ $call = *estat ]] || has symbols " ${call,,}_$"
done

# example LANGUAGE
example() {
    sed -n "/^\`\`\`$1$/,/^\`\`\`$/{//!p}" "$page"
}

example c >ring.c
example fortran >ring.f
nxcc -o in_c ring.c
nxf77 -o in_fortran ring.f
for program in in_c in_fortran; do
    run 0 nxrun -n 8 $program
    is out <<<'8 28.0'
done

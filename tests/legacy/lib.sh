# Sourced by the tests of period programs, on top of the tests' helpers.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
export NXCUBE_SESSION=$WORK/session
cp -r "$HERE"/period/* .

WIDTHS=-m64
if nxcc -m32 --period-tools >/dev/null 2>&1; then
    WIDTHS="-m64 -m32"
else
    echo "skipped: the 32-bit builds, which need 'make m32'"
fi

# build_at WIDTH NAME [FLAGS]: compiles programs/NAME.c, which may include tests/cases.h.
build_at() {
    build "$2" "$1" -I"$ROOT" "${@:3}"
}

# gives STATUS NXRUN_ARGUMENTS...: packed and isolated, the output is exactly standard input.
# The program reads the file `in`, if there is one.
gives() {
    cat >expected
    touch in
    for layout in '' --isolate; do
        run "$1" nxrun $layout "${@:2}" <in
        is out <expected
    done
}

# ran_packed NXRUN_ARGUMENTS...: nxrun does not choose to isolate the program.
ran_packed() {
    run 0 nxrun "$@" <in
    if grep -qE 'uses (__)?pthread_(key_create|setspecific), so' err; then
        echo 'skipped: packing C++, since this libstdc++ uses the keys of threads'
    else
        lacks err 'isolat'
    fi
}

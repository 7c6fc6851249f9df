# Sourced by every end-to-end test. The test then runs in an empty folder of its own, with the
# commands on PATH, and stops at the first check that fails.
#   ROOT    the source tree          HERE    the test's folder
#   SHARED  a folder of public data beside the tree, which may be absent
set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
HERE=$(cd "$(dirname "$0")" && pwd)
SHARED=$ROOT/../shared
PATH=$ROOT/build/bin:$PATH
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# skip REASON: ends a test whose optional tool or data is absent.
skip() {
    echo "skipped: $*"
    exit 0
}

# build NAME [FLAGS]: compiles programs/NAME.c, beside the test, to ./NAME.
build() {
    nxcc -O2 -DNX_PROTOTYPES -I"$ROOT" -o "$1" "$HERE/programs/$1.c" "${@:2}"
}

# run STATUS COMMAND...: runs it into the files `out` and `err`, and checks its exit status.
run() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    [ "$status" = "$1" ] || fail "status $status, not $1, from: ${*:2}"$'\n'"$(tail -n 15 out err)"
}

# has FILE PATTERN, lacks FILE PATTERN: an extended regular expression on any line.
has() {
    grep -qE -- "$2" "$1" || fail "no '$2' in $1:"$'\n'"$(head -n 30 "$1")"
}

lacks() {
    ! grep -E -- "$2" "$1" || fail "'$2' is in $1"
}

# is FILE: the file holds exactly standard input.
is() {
    diff -u - "$1" || fail "$1 is not as expected"
}

# holds CONDITION: an awk expression on numbers, such as "$time < 0.3".
holds() {
    awk "function abs(x) { return x < 0 ? -x : x } BEGIN { exit !($1) }" || fail "false: $1"
}

# near VALUE EXPECTED RELATIVE_TOLERANCE
near() {
    holds "abs(($1) - ($2)) <= ($3) * abs($2)"
}

# eventually COMMAND...: tries it for up to 30 seconds.
eventually() {
    for _ in {1..600}; do
        ! "$@" || return 0
        sleep 0.05
    done
    fail "never true: $*"
}

# in_every_layout STATUS NXRUN_ARGUMENTS...: the output is the same in each; it is left in `out`.
in_every_layout() {
    run "$1" nxrun "${@:2}"
    cp out packed.out
    for layout in '--boards 2' --isolate; do
        # shellcheck disable=SC2086
        run "$1" nxrun $layout "${@:2}"
        diff -u packed.out out || fail "$layout changes the output of: ${*:2}"
    done
}

# Sourced by every end-to-end test. The test then runs in an empty folder of its own, with the
# commands on PATH, and stops at the first check that fails.
#   ROOT    the source tree          HERE    the test's folder
#   SHARED  a folder of public data beside the tree, which may be absent
set -euo pipefail
shopt -s inherit_errexit
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
HERE=$(cd "$(dirname "$0")" && pwd)
SHARED=$ROOT/../shared
PATH=$ROOT/build/bin:$PATH
WORK=$(mktemp -d)
AT_EXIT=
trap finish EXIT
cd "$WORK"

finish() {
    local status=$?
    eval "$AT_EXIT" 2>/dev/null || true
    [ ! -e "$WORK/.failed" ] || status=1
    rm -rf "$WORK"
    exit $status
}

# at_exit CODE: runs it however the test ends.
at_exit() {
    AT_EXIT+="$1"$'\n'
}

# In a pipe or in $(...), exit ends only a subshell, so a failure also leaves a mark.
fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    : >"$WORK/.failed"
    exit 1
}

# skip REASON: ends a test whose optional tool or data is absent.
skip() {
    echo "skipped: $*"
    exit 77
}

# skip_part REASON: says that some of a test's checks are left out.
skip_part() {
    echo "skipped: $*"
}

# have_shared FILE: whether that file of public data is there. If not, it counts as a skip.
have_shared() {
    [ -f "$SHARED/$1" ] && return
    skip_part "the checks on real data that need ../shared/$1"
    return 1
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
    [ -n "$2" ] || fail "an empty pattern matches anything"
    grep -qE -- "$2" "$1" || fail "no '$2' in $1:"$'\n'"$(head -n 30 "$1")"
}

lacks() {
    local status=0
    grep -E -- "$2" "$1" || status=$?
    [ $status != 0 ] || fail "'$2' is in $1"
    [ $status = 1 ] || fail "cannot search $1 for '$2'"
}

# is FILE: the file holds exactly standard input.
is() {
    diff -u - "$1" || fail "$1 is not as expected"
}

# evaluate EXPRESSION: prints its value. Anything in it but finite numbers is a failure.
evaluate() {
    EXPRESSION=$1 LC_ALL=C awk -f "$ROOT/tests/evaluate.awk" || fail "cannot evaluate: $1"
}

# holds CONDITION: an expression on numbers, such as "$time < 0.3".
holds() {
    local value
    value=$(evaluate "$1") || exit
    [ "${value#-}" != 0 ] || fail "false: $1"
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

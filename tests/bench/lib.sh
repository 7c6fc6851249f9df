# Sourced by every benchmark, on top of the tests' helpers.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# wall TIMES COMMAND...: the least wall time in seconds. The output is left in `out` and `err`.
wall() {
    local start
    for ((i = 0; i < $1; i++)); do
        start=$EPOCHREALTIME
        run 0 "${@:2}"
        echo "$EPOCHREALTIME $start"
    done | awk 'NR == 1 || $1 - $2 < best { best = $1 - $2 } END { printf "%.4f", best }'
}

# ratio TURNS COMMAND... / COMMAND...: the expression "least time / least time". The two take
# turns, so that a change in the host's speed falls on both. The output of all their turns is left
# in `first.out` and `second.out`.
ratio() {
    local first=() second=("${@:2}") a b
    while [ "${second[0]}" != / ]; do
        first+=("${second[0]}")
        second=("${second[@]:1}")
    done
    rm -f first.out second.out
    for _ in $(seq "$1"); do
        a=$(wall 1 "${first[@]}") || exit
        cat out >>first.out
        b=$(wall 1 "${second[@]:1}") || exit
        cat out >>second.out
        echo "$a $b"
    done | awk 'NR == 1 || $1 < a { a = $1 } NR == 1 || $2 < b { b = $2 } END { print a " / " b }'
}

# figure LABEL EXPRESSION RELATION TARGET: a row such as "ours / peer  0.08  (<= 0.1: met)".
# After a miss the benchmark goes on to its other figures, and fails at its end.
figure() {
    local value verdict=met
    value=$(evaluate "$2")
    if [ "$(evaluate "$value $3 $4")" != 1 ]; then
        verdict=MISSED
        : >"$WORK/.failed"
    fi
    LC_ALL=C printf '%-66s %9.3f  (%s %s: %s)\n' "$1" "$value" "$3" "$4" $verdict
}

# note LABEL EXPRESSION: a row with no target.
note() {
    LC_ALL=C printf '%-66s %9.3f\n' "$1" "$(evaluate "$2")"
}

# build_floor: ./floor, which times what lies beneath a message.
build_floor() {
    "${NXCUBE_CC:-gcc}" -O2 -D_GNU_SOURCE -I"$ROOT" -o floor "$HERE/programs/floor.c" \
        "$ROOT/hypercube/board/stack.c" -lzmq
}

# peak COMMAND...: its peak resident memory in kilobytes.
peak() {
    run 0 /usr/bin/time -f %M -o memory "$@"
    cat memory
}

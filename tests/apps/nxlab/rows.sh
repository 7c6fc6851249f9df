# For tests of nxlab's CSV in the file `out`. Fields before `note` and after it may be used by name.
source "$(dirname "${BASH_SOURCE[0]}")/../../lib.sh"

rows() {
    sed 's/"[^"]*"/text/g' out | awk -F, -v OFS=, "function abs(x) { return x < 0 ? -x : x }
        NR > 1 { strategy = \$1; nodes = \$2; bytes = \$3; seconds = \$4; bound = \$5; wait = \$7
            messages = \$8; winner = \$11; status = \$12; lead = \$14; startup = \$15
            transfer = \$16; blocked = \$17; work = \$18; $1 }"
}

# each CONDITION: it holds on every row, and there are some.
each() {
    lacks out '(^|,)-?(nan|inf)(,|$)'
    [ -n "$(rows print)" ] || fail "there are no rows"
    [ -z "$(rows "if (!($1)) print")" ] || fail "not on every row: $1"$'\n'"$(rows "if (!($1)) print")"
}

# of STRATEGY FIELD
of() {
    rows "if (strategy == \"$1\") print $2"
}

# No time is under its bound, and the parts add up.
is_sound() {
    each 'status == "skipped" || (seconds >= bound && bound > 0 &&
        abs(startup + transfer + blocked + work - seconds) <= 0.01 * seconds)'
}

# with STATUS SCRIPT NXRUN_ARGUMENTS...: the fault script's lines are parted by semicolons.
with() {
    tr ';' '\n' <<<"$2" >script
    run "$1" nxrun --faults script "${@:3}"
}

# Readings of the file `out`, from a run that logged its steps. The workers print these lines as
# they go, so they count work that the server never heard of.

logged_operations() {
    awk '/ did unit / { sum += $8 } END { printf "%.0f", sum }' out
}

# How many units had a step done more than once.
repeated_units() {
    awk '/ did unit / && seen[$5 " " $7]++ && !counted[$5]++ { count++ } END { print count + 0 }' out
}

# reported NAME: a figure of the program's own report.
reported() {
    awk -v name="$1" '$1 == name { print $2 }' out
}

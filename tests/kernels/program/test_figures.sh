# Asking a bundled program for its figures gives the same digits, and moves none of its times.
source "$(dirname "$0")/../../lib.sh"

# same KEY LABEL PROGRAM...: the figure KEY is the number that people read after LABEL.
same() {
    run 0 nxrun -n 4 --stats plain.json "${@:3}"
    local number
    number=$(sed -nE "s/^$2 +([^ ]+).*/\1/p" out)
    run 0 env NXCUBE_FIGURES=1 nxrun -n 4 --stats asked.json "${@:3}"
    has out "^$1=$number\$"
    is asked.json <plain.json
}

same solver_seconds 'solver seconds' jacobi --random 16
same sent sent invert --random 32 --log
same global_residual 'global residual' oscillate
same all_stopped 'all stopped, step' coupled
same seconds time matmul --size 40

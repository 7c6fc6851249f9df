source "$(dirname "$0")/scenes.sh"
source=$HERE/programs/mistakes.c

build mistakes
play 34 "$source"
unchanged 0 ./mistakes innocent
unchanged 0 -m ipsc2 ./mistakes innocent

# A mistake that is found costs no time either.
for scene in read_element read_in_loop read_scalar change_element change_unseen beyond_local; do
    run 0 nxrun -n 4 --stats plain.json ./mistakes $scene wrong
    mv out plain
    run 1 nxrun -n 4 --stats checked.json --check ./mistakes $scene wrong
    is out <plain
    grep -v '"status"' checked.json | is <(grep -v '"status"' plain.json)
done

# Nor does a trace show the checker, down to each line's misses.
for option in --quiet --check; do
    run 0 nxrun -n 4 $option --trace "trace$option.json" ./mistakes innocent
done
cmp trace--quiet.json trace--check.json

# A machine with no cache, and code that is not optimised.
build mistakes -O0
play 34 "$source" -m ipsc860-0.1

for options in '--explore 2' '--uncertainty 20' '--gdb 0'; do
    # shellcheck disable=SC2086
    run 2 nxrun --check $options ./mistakes innocent
    has err 'check makes two runs'
done
TMPDIR=/absent run 1 nxrun --check ./mistakes innocent
has err 'check cannot begin, with a folder in TMPDIR'

# The library under dropped messages, and what it makes of a bad unit.
source "$(dirname "$0")/../../lib.sh"
source "$HERE/log.sh"
build sum -ladaptive
SUM="^sum $((399 * 400 / 2)),"

lossy() {
    with 0 "$1" --time-limit 300 "${@:2}"
}

# Each kind of message by itself, then all, then all with nodes that come and go.
for type in 99999800{0..6}; do
    lossy "drop type $type chance 60%; drop type 999998003 chance 10%" -n 4 --check ./sum
    has out "$SUM"
done
for seed in {1..15}; do
    lossy 'drop chance 30%' -n 4 --seed "$seed" ./sum
    has out "$SUM folded 0, redone [1-9]"
    lossy 'drop chance 20%; reorder by 0..80ms; at 40ms crash 1; at 300ms available 1
        at 60ms reclaim 2-3; at 400ms available 3' -n 4 --seed "$seed" ./sum
    has out "$SUM"
done
in_every_layout 0 -n 3 ./sum
has out "$SUM folded 0, redone 0, ignored 0"

# A unit that is folded for good, and lost on its way.
lossy 'drop type 999998003 from 1; at 5ms reclaim 1' -n 3 ./sum
has out "$SUM folded 0, redone 1"

# Every result is overtaken by the inquiry after it, until the server learns to wait.
lossy 'reorder type 999998003 by 3s; drop type 1' -n 3 ./sum
has out "$SUM"

lossy 'drop chance 20%' -n 4 collatz --up-to 10000
has out '^longest +6171 starts a chain of 262 terms'
run 0 nxrun -n 5 invert --random 60 --block 15 --inverse whole.mtx
lossy 'drop chance 20%' -n 5 invert --random 60 --block 15 --inverse lossy.mtx
holds "$(reported redone) > 0"
cmp whole.mtx lossy.mtx

while IFS=: read -r nodes mistake words; do
    run 1 nxrun -n "$nodes" ./sum "$mistake"
    has err "^get gave a bad unit, number 3: $words"
    lacks err 'deadlock|waited'
done <<'END'
1:steps:its steps is 0, and must be from 1 to
4:steps:its steps is 0, and must be from 1 to
4:steps_done:its steps_done is the library's
4:block_count:its block_count is 2, and must be from 0 to 1
4:changed_count:its changed_count is 2, and must be from 0 to 1
4:blocks:its blocks\[0\] is 41, and must be from 0 to 40
4:shared:it changes block 1, which it or an unfinished unit already changes
4:worker:its worker is not an idle one
END

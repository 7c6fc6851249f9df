# The Chare Kernel from C: order, read-only data, and every way of ending.
source "$(dirname "$0")/../../lib.sh"

build chares -lchare
for balancer in steal neighbourhood random acwn; do
    # With no pool a long message waits for its receiver; jitter changes who is first.
    for machine in '-n 1' '-n 2 --set pool=0' '-n 7 --seed 3 --jitter 200us' '-n 32'; do
        read -ra options <<<"$machine"
        chares=(nxrun "${options[@]}" ./chares --balancer "$balancer")
        letters="$((options[1] * 10)) letters"
        run 0 "${chares[@]}" quiescence
        printf '%s\nstatus 0 to 0, 0 left\n' "$letters" "$letters" | is out
        run 0 "${chares[@]}" early
        printf 'status 0 to 0, 0 left\n%.0s' 1 2 | is out
        run 0 "${chares[@]}" status
        printf 'status 5 to 5, 0 left\n%.0s' 1 2 | is out
    done
done

# Work that is on its way is not taken for quiet, however late it comes.
build spread -lchare
for seed in {1..40}; do
    run 0 nxrun -n $((3 + seed % 4)) --seed "$seed" --jitter 5ms ./spread
    is out <<<"$((2 + 4 * 2 + 4 * 4 + 3 * 8)) ran"
done

# By acwn's rules each task goes to the idle node 1, which sends it back to the idle node 0, and
# there it has used its two moves. Between tasks node 0 then sheds its oldest, while it has over 5.
build tasks -lchare
run 0 nxrun -n 2 ./tasks --balancer acwn
{ printf '0 %s\n' 0 2 4 5 6 7 8 9 && printf '1 %s\n' 1 3; } | is <(sort -s -k 1,1 out)

run 0 nxrun -n 4 ./chares waiting
has out '^status 1 to 1, 0 left'
has err 'no work is left, but 1 of type main never ended'
run 1 nxrun -n 4 ./chares bad-entry
has err '^chare_send: main has entries 0 to 1, not 7$'
lacks err deadlock
in_every_layout 0 -n 4 ./chares quiescence --chare-stats
has err '^balancer neighbourhood: 9 chares'

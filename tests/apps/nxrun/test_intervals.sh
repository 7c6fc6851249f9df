source "$(dirname "$0")/../../lib.sh"

# Two rings of 4 x 3 messages, begun at 2 s and at 4 s.
run 0 nxrun -n 4 --stats stats.json --stats-interval 1.5 gossip --strategy ring --bytes 8 --start 2 8
sed -n '/"intervals"/,$s/.*"messages": \([0-9]*\).*/\1/p' stats.json | xargs >counts
echo 0 12 12 | is counts

run 2 nxrun --stats-interval 1 gossip
has err 'needs .* --stats'
run 2 nxrun --stats stats.json --stats-interval 0 gossip
has err 'above zero'

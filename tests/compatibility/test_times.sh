# The stored profiles and fault scripts give the virtual times that they gave.
source "$(dirname "$0")/release.sh"
build traffic

# With compiled code free of charge, the compiler cannot matter, and the times are exact.
mapfile -t free < <(grep -oE '^op_[a-z_]+' ipsc860.ini | sed 's/.*/--set=&=0/')
rows=0
while IFS=: read -r options expected; do
    # shellcheck disable=SC2086
    run 0 nxrun $options "${free[@]}" ./traffic </dev/null
    [ " $(paste -sd ' ' out)" = "$expected" ] || fail "$options: $(paste -sd ' ' out), not$expected"
    rows=$((rows + 1))
done <message-times

# What a compiler makes of the bundled programs varies a little.
while IFS=: read -r command expected; do
    # shellcheck disable=SC2086
    run 0 nxrun -m ipsc860.ini --stats now.json $command </dev/null
    near "$(jq .virtual_seconds now.json)" "$expected" 0.05
    rows=$((rows + 1))
done <program-times
holds "$rows == 15"

# Profiles of format 2 keep the times of model revision 2, and traces of version 2 still open.
source "$(dirname "$0")/release.sh" 0.2.0
build traffic

# With compiled code free of charge, the compiler cannot matter, and the times are exact.
mapfile -t free < <(grep -oE '^op_[a-z_]+' ipsc860.ini | sed 's/.*/--set=&=0/')
holds "$(wc -l <message-times) == 6"
while IFS=: read -r options expected; do
    # shellcheck disable=SC2086
    run 0 nxrun $options "${free[@]}" --set cache_size=0 ./traffic </dev/null
    [ " $(paste -sd ' ' out)" = "$expected" ] || fail "$options: $(paste -sd ' ' out), not$expected"
done <message-times

run 0 nxlab report --csv trace.json
cut -d, -f 1-7 out | is report.csv
run 0 nxlab report trace.json --out page
has page/index.html 'traffic\.c:16'

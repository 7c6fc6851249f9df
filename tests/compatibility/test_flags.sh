# Every flag of every command and bundled program still works, and CSV columns keep their places.
source "$(dirname "$0")/release.sh"
build traffic
echo 'int main(void) { return 0; }' >empty.c
printf '      end\n' >empty.f
printf '0 -> 1\n1 -> 0\n' >graph
printf 'nodes,seconds\n2,1\n' >measured.csv

# `commands` has lines to run. One that starts with ">" gives the first columns of the last one.
lines=0
while read -r line; do
    case $line in
    '' | '#'*) ;;
    '> '*) [[ $(head -n 1 out), == "${line#> }",* ]] || fail "$(head -n 1 out) is not $line" ;;
    *) run 0 bash -ec "$line" </dev/null ;;
    esac
    lines=$((lines + 1))
done <commands
holds "$lines > 100"

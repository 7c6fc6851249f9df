# The frozen machines keep the values of release 0.1.0, and files of format 1 rest on them.
source "$(dirname "$0")/../lib.sh"

stored=$ROOT/tests/compatibility/0.1.0/ipsc860.ini
old_keys=$(sed -nE '/^\[messages/,$ s/^([a-z0-9_]+) +=.*/\1/p' "$stored" | paste -sd '|')
values() {
    nxrun -m "$1" --show-profile | sed -E '1,/^\[messages/d; s/ *;.*//; s/ +/ /g'
}

# Each sum was taken from the output of that release.
while read -r machine sum; do
    values "$machine-0.1" >frozen
    grep -E "^($old_keys) " frozen | cksum | is <(echo "$sum")
    for format in 'format = 1' ''; do
        printf '%s\n' "base = ${machine^^}" "$format" >old.ini
        values old.ini | is frozen
        run 0 nxrun -m old.ini --show-profile
        grep -qi "^base = $machine-0\.1 " out || fail "format 1 does not rest on $machine-0.1"
    done
    printf '%s\n' 'format = 2' "base = $machine" >new.ini
    run 0 nxrun -m new.ini --show-profile
    has out "^base = $machine "
done <<END
ipsc860 225611448 1277
ipsc2 2519533155 1296
ncube2 1265945533 1278
ideal 1915282515 1218
lan 1382844922 1304
wan 1687135057 1334
END

# In format 1 a comment may say anything, and an estimate that repeats its base's takes its range.
printf '%s\n' 'beta = 1us ; estimated [see my notes]' 'hop_long = 40 us ; estimated: mine' \
    'hop_short = 11 us ; estimated: theirs' >notes.ini
run 0 nxrun -m notes.ini --show-profile
has out '^base = ipsc860-0\.1 '
has out '^hop_long .*; estimated: mine'
has out '^hop_short .*; estimated \[9 to 13 with hops\]: theirs'
mv out again.ini
run 0 nxrun -m again.ini --show-profile
is out <again.ini

# The table of library routines agrees with the replacements that exist.
source "$(dirname "$0")/../lib.sh"

# A line for each replaced name: NAME or NAME=OTHER, and its file.
tr -d '\n' <"$ROOT/nx/libc/routines.h" | grep -oE '\{"[^{]*, "[a-z]+\.c"' | tr -d '{",' |
    awk '{ for (i = 1; i < NF - 1; i++) print $i, $NF }' >rows
holds "$(wc -l <rows) > 150"
while read -r name file; do
    name=${name#*=}
    [[ $name = nx_* ]] && continue
    stem=${name#__}
    has "$ROOT/nx/process/$file" "${stem%_chk}"
    echo "nx_libc_$name"
done <rows | sort -u >listed
nm -D --defined-only "$ROOT/build/lib/nxcube/64/libnx.so" | grep -o 'nx_libc_.*' |
    grep -vx nx_libc_imports | sort | is listed

# A name that is listed twice would get only its first row.
sed '1,/clang-format off/d' "$ROOT/nx/libc/routines.h" | grep -oE '"[^"]*"' | tr -d '"' |
    tr ' ' '\n' | grep -vE '\.c$|^$' | sed 's/=.*//' | sort | uniq -d >twice
is twice </dev/null

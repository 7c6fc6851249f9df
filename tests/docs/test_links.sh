# Every link within the manual leads to a file, and to a heading of it.
source "$(dirname "$0")/../lib.sh"

anchors() {
    sed -n 's/^#\+ //p' "$1" | tr '[:upper:]' '[:lower:]' | tr -cd 'a-z0-9 _\n-' | tr ' ' -
}

for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    for link in $(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page"); do
        target=$page
        [[ $link == '#'* ]] || target=$(dirname "$page")/${link%%#*}
        if [ ! -e "$target" ] || { [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$target"); }; then
            echo "${page#"$ROOT"/}: $link"
        fi
    done
done >broken
is broken </dev/null

# Every link within the manual leads to a file and a heading, and an installation is enough to read it.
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

# Only the pages about building and changing nxcube may send their reader into the source tree.
cd "$ROOT/docs"
for page in *.md; do
    case $page in architecture.md | papers.md | installing.md | performance.md) continue ;; esac
    lacks "$page" '[` ](apps|calibration|detect|hypercube|kernels|nx|tests|build)/[a-z]'
done

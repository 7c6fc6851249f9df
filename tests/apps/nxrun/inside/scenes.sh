# Sourced by the tests of this folder, which all run ./scenes.
source "$(dirname "${BASH_SOURCE[0]}")/../../../lib.sh"
build scenes

# at COMMENT: the place of the line that ends with that comment.
at() {
    echo "scenes.c:$(grep -nF "/* $1 */" "$HERE/programs/scenes.c" | cut -d: -f1)"
}

# A name that is markup, quotes and a formula at once, and a program and a source file that have it.
AWKWARD='=<img src=x onerror=alert(1)>"'\''&amp;\,<!--é#'
build_awkward() {
    cp "$HERE/programs/scenes.c" "$AWKWARD.c"
    nxcc -DNX_PROTOTYPES -o "./$AWKWARD" "./$AWKWARD.c"
}

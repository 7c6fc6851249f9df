# Sourced by the tests of the compiler, on top of the tests' helpers.
source "$(dirname "${BASH_SOURCE[0]}")/../../lib.sh"
cp "$HERE"/period/* .
{ read -r _ && read -r PLAIN_CC && read -r PLAIN_FC; } <"$ROOT/build/lib/nxcube/compiler/toolchain"

WIDTHS=-m64
if nxcc -m32 --period-tools >/dev/null 2>&1; then
    WIDTHS="-m64 -m32"
else
    echo "skipped: the 32-bit builds, which need 'make m32'"
fi

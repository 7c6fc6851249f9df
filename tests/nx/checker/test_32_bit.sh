source "$(dirname "$0")/scenes.sh"
nxcc -m32 --period-tools >/dev/null 2>&1 || skip "the 32-bit builds, which need 'make m32'"

build mistakes -m32
play 34 "$HERE/programs/mistakes.c"
nxf77 -m32 -O2 -o mistakes "$HERE/period/mistakes.f"
play 15 "$HERE/period/mistakes.f"
play 15 "$HERE/period/mistakes.f" --isolate

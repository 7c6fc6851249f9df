source "$(dirname "$0")/scenes.sh"

nxf77 -O2 -o mistakes "$HERE/period/mistakes.f"
play 15 "$HERE/period/mistakes.f"
play 15 "$HERE/period/mistakes.f" --isolate

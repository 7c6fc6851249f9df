source "$(dirname "$0")/scenes.sh"

build mistakes
play 34 "$HERE/programs/mistakes.c" --isolate

source "$(dirname "$0")/scenes.sh"

build mistakes
play 32 "$HERE/programs/mistakes.c" --isolate

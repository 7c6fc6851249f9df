#!/usr/bin/env bash
# The practical detector over 1,000 seeds, of which tests/detect/test_experiments.sh runs a share.
source "$(dirname "$0")/lib.sh"

seconds=$(wall 1 nxlab detect --csv --runs 1000 --protocols practical --wait auto,0)
{
    read -r _
    IFS=, read -r _ ended with_wait _
    IFS=, read -r _ _ without_wait _
} <out
figure 'practical detector: runs that ended' "$ended" == 1000
figure 'false detections with the automatic wait' "$with_wait" == 0
figure 'false detections with no wait' "$without_wait" '>' 0
echo "2,000 runs took $seconds s"

# Sourced by the tests of this folder, which hold today's product to what release 0.1.0 did.
#
# 0.1.0/ has what that release wrote, took or printed. Never regenerate it: a later release adds a
# folder of its own. These tests use only commands, installed headers and libraries.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
OLD=$HERE/0.1.0
PATH=$(nxcc --period-tools):$PATH
export NXCUBE_SESSION=$WORK/session
cp "$OLD"/* .
chmod u+w ./*

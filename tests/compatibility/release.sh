# Sourced by the tests of this folder, which hold today's product to what each release did.
#
# 0.1.0/ has what that release wrote, took or printed. Never regenerate it: a later release adds a
# folder of its own, with what it changed. These tests use only commands, installed headers and
# libraries. An argument names the folder.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
OLD=$HERE/${1:-0.1.0}
PATH=$(nxcc --period-tools):$PATH
export NXCUBE_SESSION=$WORK/session
cp "$OLD"/* .
chmod u+w ./*

#!/bin/sh
# Every period command is a copy of this script, which hands the work to one of today's.
self=$(readlink -f "$0")
name=${self##*/}
folder=${self%/*}
home=${folder%/*}
bin=${home%/lib/nxcube}/bin
bits=-m64
case $folder in *32) bits=-m32 ;; esac

case $name in
icc | ld860) exec "$bin/nxcc" $bits "$@" ;;
iCC) exec "$bin/nxc++" $bits "$@" ;;
if77) exec "$bin/nxf77" $bits "$@" ;;
cc) exec "$bin/nxcc" $bits -host "$@" ;;
f77) exec "$bin/nxf77" $bits -host "$@" ;;
as860)
    echo "as860: i860 assembly cannot run here; build the routine's C or Fortran version" >&2
    exit 1
    ;;
*860) exec "${name%860}" "$@" ;;
*) exec "$home/cube" "$name" "$@" ;;
esac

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
icc | ld860) exec "$bin/nxcc" $bits -i860 "$@" ;;
iCC | ig++) exec "$bin/nxc++" $bits -i860 "$@" ;;
if77) exec "$bin/nxf77" $bits -i860 "$@" ;;
cc) exec "$bin/nxcc" $bits -host "$@" ;;
CC) exec "$bin/nxc++" $bits -host "$@" ;;
f77) exec "$bin/nxf77" $bits -host "$@" ;;
as860) exec "$bin/nxcc" $bits -c -x assembler "$@" ;;
cpp860) exec cpp -traditional -undef -nostdinc -Di860 -I"$home/include" "$@" ;;
ar860)
    # The key l kept temporary files in the working directory. Today's ar takes a value after it.
    keys=${1:-}
    [ $# = 0 ] || shift
    case $keys in --*) ;; *) keys=$(printf %s "$keys" | tr -d l) ;; esac
    exec ar "$keys" "$@"
    ;;
nm860)
    # Scripts read the table of System V's nm, in which each C name had an underscore before it.
    case ${1:-} in -*) exec nm "$@" ;; esac
    table=$(nm --format=posix --radix=d "$@") || exit
    printf '%s\n' "$table" | awk 'NF < 2 || /:$/ { print; next } {
        printf "%-20s|%10d|%s|\n", "_" $1, $3, $2 ~ /[A-Zuvw]/ ? "extern" : "static" }'
    ;;
*860) exec "${name%860}" "$@" ;;
*) exec "$home/cube" "$name" "$@" ;;
esac

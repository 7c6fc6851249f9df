# apps/setup/packages on a bare Debian, for a user who is not root. The system's tools are mocks, and the
# file `installed` is their database.
. "$(dirname "$0")/../lib.sh"
unset NXCUBE_CC

mkdir tools
for tool in bash env awk grep tr cut xargs echo cat make nproc find sed mkdir cp; do
    ln -s "$(type -P $tool)" tools
done
mock() {
    printf '#!/bin/bash\ncd %q\n%s\n' "$WORK" "$2" >"tools/$1"
    chmod +x "tools/$1"
}
mock id 'echo 1000'
mock dpkg-query 'cat installed'
mock dpkg 'if [ "$1" = --print-architecture ]; then echo amd64; else echo "$*" >>calls; fi'
mock apt-cache 'grep -qx "$2" unavailable || echo Architecture: i386'
mock sudo 'AS_ROOT=yes exec "$@"'
mock gcc 'echo 13'
mv tools/gcc .
mock apt-get '[ "$AS_ROOT" ] || exit 100
echo "$*" >>calls
for word; do
    case $word in
    -* | install | update) ;;
    gcc) cp gcc tools && echo installed amd64 gcc ;;
    *:i386) echo installed i386 "${word%:*}" ;;
    *) echo installed amd64 "$word" ;;
    esac >>installed
done'
printf '%s\n' 'installed amd64 gnuplot-qt gnuplot (= 5), gnuplot-nox' 'config-files amd64 gfortran' \
    'installed amd64 libzmq5' >installed
bare() {
    run "$1" env PATH="$WORK/tools" "${@:2}"
}

# Plain make installs nothing, and says only what is missing.
mkdir tree
cp -r "$ROOT"/{Makefile,hypercube,nx,kernels,detect,apps,calibration,tests} tree
bare 2 make -C tree
has err '^Missing packages: gcc g\+\+ gfortran '
has err 'make demo'
lacks err 'not found|No such file|gnuplot'
[ ! -e calls ] || fail "make installed something"

mv tools/sudo .
bare 1 "$ROOT/apps/setup/packages" install build
has err 'apt-get install gcc$'
mv sudo tools

# Another of the system's GCCs needs its own packages, and one from elsewhere needs none.
bare 2 make -C tree CC=gcc-11
has err '^Missing packages: gcc-11 g\+\+-11 gfortran-11 gcc-11-plugin-dev make '
bare 2 make -C tree CC=/opt/bin/gcc
has err '^Missing packages: make '

# As on Ubuntu, which has few libraries for i386.
printf '%s\n' libczmq4:i386 libczmq4t64:i386 >unavailable
bare 1 "$ROOT/apps/setup/packages" install m32
has err "no libczmq4:i386 .* 'nxcc -m32' is left out"
lacks calls multilib

# As on Debian 13, where libdw1t64 provides it.
echo libdw1:i386 >unavailable

bare 0 "$ROOT/apps/setup/packages" install build test m32
has calls '^install .* gfortran gcc-13-plugin-dev .* libzmq5:i386'
has calls '^--add-architecture i386'
lacks calls gnuplot

rm calls
bare 0 "$ROOT/apps/setup/packages" check build test m32
bare 0 "$ROOT/apps/setup/packages" install build test m32
[ ! -e calls ] || fail "it installed twice"

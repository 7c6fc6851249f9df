# `make check-install`: installs the last commit from its tarball and from a git clone, deletes
# both trees, and uses each installation.
#
# To save time it compiles once, without optimisation: having shown that the clone and the tarball
# hold the same files, it hands the tarball's build/ to the clone.
. "$(dirname "$0")/../lib.sh"
unset MAKEFLAGS MAKELEVEL MFLAGS DESTDIR
export CFLAGS=-O0 NODE_CFLAGS=-O0

# works PREFIX: uses that installation as a newcomer would.
works() (
    PATH=$1/bin:/usr/bin:/bin
    cd "$(mktemp -d -p "$WORK")"
    cp "$HERE"/programs/* .
    nxcc -o sum sum.c
    run 0 nxrun -n 4 ./sum
    has out '^sum 6$'
    run 0 nxrun -n 4 --boards 2 ./sum
    has out '^sum 6$'
    nxc++ -o sum sum.cc
    run 0 nxrun -n 4 ./sum
    is out <<<'sum 6'
    nxf77 -o sum sum.f
    run 0 nxrun -n 4 ./sum
    is out <<<'sum 6'
    nxdc -o fibonacci "$(nxdc --examples)/fibonacci.dc"
    run 0 nxrun -n 4 ./fibonacci --number 24
    has out '= 46368$'
    run 0 nxrun -n 4 jacobi --random 16
    has out 'sweeps'
    run 0 nxlab gossip --nodes 4 --bytes 64 --csv
    has out 'ring'
)

git clone -q "file://$ROOT" 'git clone'
run 0 make -C 'git clone' dist
mv 'git clone'/build/nxcube-*.tar.gz first.tar.gz
find 'git clone' -name .git -prune -o -exec touch -d yesterday {} +
(umask 077 && run 0 make -C 'git clone' dist)
cmp first.tar.gz 'git clone'/build/nxcube-*.tar.gz || fail "make dist is not reproducible"
rm -r 'git clone/build'

mkdir 'tar ball'
tar -x -f first.tar.gz -C 'tar ball' --strip-components=1
diff -r -x .git 'git clone' 'tar ball' || fail "the tarball is not the commit"

mkdir -p 'tar ball/build/bin' no-git
touch 'tar ball/build/bin/stale'
ln -s /bin/false no-git/git
PATH=$WORK/no-git:/usr/bin:/bin run 0 make -C 'tar ball' install PREFIX="$WORK/from tarball"
[ ! -e 'from tarball/bin/stale' ] || fail "a stale file in build/ was installed"

mv 'tar ball/build' 'git clone'
run 0 make -C 'git clone' install PREFIX="$WORK/from-clone"
rm -rf 'tar ball' 'git clone'

works "$WORK/from tarball"
works "$WORK/from-clone"
echo "ok    installed from the tarball and from a clone"

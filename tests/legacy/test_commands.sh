# The compilers' warnings, and a period shell session, from a prefix with a space in it.
source "$(dirname "$0")/lib.sh"
mkdir -p 'my prefix/lib/nxcube'
cp -r "$ROOT/build/bin" 'my prefix'
cp -r "$ROOT"/build/lib/nxcube/{64,compiler,cube,include,period,profiles} 'my prefix/lib/nxcube'
PATH=${PATH#*:}
PATH=$("my prefix/bin/nxcc" --period-tools):$PATH
unset LD_LIBRARY_PATH

run 2 icc -m32 bare.c
has err "make m32"
has err gcc-multilib

cat >greet.c <<'END'
main(argc, argv) char **argv; { sleep(mynode()); printf("%d of %d: %s\n", mynode(), numnodes(), argv[1]); }
END
icc -o greet greet.c -node

run 2 load greet
has err 'you have no cube'
run 2 getcube -tmany
getcube
run 0 cubeinfo
has out '8 nodes'

getcube -c mine -td1 -- -q
load greet 'two words'
run 2 load 1 greet
has err 'node 1 already holds'
run 0 waitcube
is out <<<$'0 of 2: two words\n1 of 2: two words'
is err </dev/null

load 0 greet first
load -H 1 greet second
startcube 1
run 0 waitcube
is out <<<$'0 of 2: first\n1 of 2: second'

load greet again
killcube 0
run 0 waitcube
is out <<<'1 of 2: again'
run 2 load 2 greet
has err "no node '2'"
run 2 relcube -c other
relcube
[ ! -e session ] || fail 'relcube left the session'

echo '{"version": 2}' >session
run 2 waitcube
has err 'not a session file of version 1'

getcube -t2
if77 -o worker worker.f
f77 -o host host.f
run 0 ./host
has out 'outlived the host on 1'

cat >large.f <<'END'
      COMMON X(4500000)
      X(1 + MYNODE()) = 1
      END
END
if77 -o large large.f
run 0 ./large
has err "nodes 0-1 used more memory than the real node's 16 MB"

cat >search.c <<'END'
#include <regex.h>
main() { regex_t r; alarm(9); regcomp(&r, "a", 0); printf("%g\n", sqrt(dclock())); }
END
run 0 icc -o search search.c
has err 'search: the time of these library routines is not charged: regcomp$'

source "$(dirname "$0")/scenes.sh"
command -v gdb >/dev/null || skip 'no gdb'
gdb -batch -ex run true 2>&1 | grep -q 'exited normally' || skip 'gdb may not trace processes here'
nxcc -g -O0 -o scenes "$HERE/programs/scenes.c"

# With no terminal, gdb reads its commands from standard input.
debug() {
    run "$1" setsid --wait nxrun "${@:2}"
}

run 0 nxrun -n 4 ./scenes race
cp err plain.err
debug 0 -n 4 --gdb 2 ./scenes race <<END
break race
continue
print me
backtrace
continue
END
has err 'Temporary breakpoint .*, main \(argc=2,'
has err '\$1 = 2$'
has err '#1 .* in main '
has err "$(cat plain.err)"
is out <<<'first from 1'

# A line's breakpoint is met on every pass of a loop.
debug 0 -n 2 --gdb 1 ./scenes chatter <<END
break $(at chat)
ignore \$bpnum 198
continue
print round
continue
print round
continue
END
has err '\$1 = 198$'
has err '\$2 = 199$'

debug 1 -n 4 --gdb 1 ./scenes crash <<<$'continue\ncontinue'
has err 'received signal SIGSEGV'
has err " at /.*$(at wild)"
has err "nxrun: node 1 crashed: .*, at $(at wild)\$"

debug 3 -n 4 --gdb 3 ./scenes deadlock <<<continue
has err 'nxrun: deadlock at'

cat >fortran.f <<END
      program main
      me = 10 * mynode()
      call gsync()
      end
END
nxf77 -g -O0 -o fortran fortran.f
debug 0 -n 2 --gdb 1 ./fortran <<<$'break 3\ncontinue\nprint me\ncontinue\nprint 5'
has err '\$1 = 10$'
lacks err 'Error|= 5'

debug 1 -n 4 --gdb 1 ./scenes race <<<quit
has err 'the process of node 1 ended before its program did'

debug 2 -n 4 --gdb 4 ./scenes race </dev/null
has err 'there is no node 4'
debug 2 --gdb host ./scenes race </dev/null
run 1 env PATH=/absent "$ROOT/build/bin/nxrun" --gdb 0 ./scenes race </dev/null
has err 'cannot start gdb'

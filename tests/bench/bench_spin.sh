# One node spins for 60 virtual seconds, while the other 31 wait or sleep.
source "$(dirname "$0")/lib.sh"

build spin
for call in iprobe msgdone dclock flag; do
    seconds=$(wall 2 nxrun -n 32 ./spin $call)
    near "$(cat out)" 60 0.001
    figure "Real seconds for 60 virtual ones of spinning on $call" "$seconds" '<' 2
done

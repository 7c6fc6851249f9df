# Hosts, makefiles and mixed languages, built with the period commands.
source "$(dirname "$0")/lib.sh"

today=$PATH
for width in $WIDTHS; do
    tools=$(nxcc $width --period-tools)
    PATH=$tools:$today

    if77 -O -o worker worker.f
    cc -o c_host host.c -host
    f77 -o fortran_host host.f -host
    for host in ./c_host ./fortran_host; do
        gives 0 $host <<<$'host done\noutlived the host on 0\noutlived the host on 1'
        gives 0 $host kill <<<'host done'
    done

    # Each node has 3 * (-2 * (10 * 2 + 3 - 2 * 3)) = -102.
    rm -rf built && cp -r tree built && cd built
    ln -s "$tools" tools
    run 0 make TOOLS=tools
    is err </dev/null
    has out 'text.*data.*bss'
    gives 0 -n 2 ./host <<<'-204 from 2 nodes, in 8 bytes'
    run 0 getcube -t4
    run 0 ./host
    is out <<<'-408 from 4 nodes, in 8 bytes'
    relcube
    cd ..
done

if [[ $WIDTHS == *-m32* ]]; then
    # The worker is still the 32-bit one.
    nxcc -host -o wide_host host.c
    gives 0 ./wide_host kill <<<'host done'

    nxf77 -m32 -O2 -o words words.f words.c
    gives 0 -n 4 ./words <<<$'4 4 16\n  -4  28'
fi

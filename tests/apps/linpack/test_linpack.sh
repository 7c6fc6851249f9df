source "$(dirname "$0")/../../lib.sh"

# Nodes, order, block and rows: ragged blocks, odd grids, and nodes that hold nothing.
while read -r nodes order block rows; do
    run 0 nxrun -n "$nodes" linpack --order "$order" --block "$block" --rows "$rows" </dev/null
    has out 'scaled residual .*: passed'
done <<END
1 1 32 1
1 70 16 1
8 64 8 2
8 101 7 8
15 90 4 3
6 50 1 6
16 5 2 4
END

in_every_layout 0 -n 4 linpack 60 --block 8 --rows 2
run 0 nxrun -n 8 --set pool=0 linpack 200
has out 'on 2 x 4 nodes'

# The residual shows a wrong answer.
nxcc -c -DNX_PROTOTYPES -I"$ROOT" "$ROOT"/apps/linpack/*.c
for wrong in 1 NAN; do
    nxcc -o spoilt -DWRONG=$wrong ./*.o "$HERE/programs/wrong_dgemm.c" -lprogram
    run 1 nxrun -n 4 ./spoilt 40 --block 8
    has out 'scaled residual .*: FAILED'
done

# With nothing else to pay for, the rate is that of the BLAS.
free=(--set speed=1000)
for class in blas1 blas1_strided blas2 blas3; do free+=(--set "${class}_rate=10kflops"); done
run 0 nxrun -n 1 "${free[@]}" linpack 400 --csv
near "$(tail -n 1 out | cut -d, -f7)" 10 0.03

run 2 nxrun -n 8 linpack --rows 3
has err 'does not divide'
run 2 nxrun -n 2 linpack 1000000
run 2 nxrun -n 2 linpack 25000
has err 'needs --skeleton'

# The skeleton takes the real program's time. Its pivots are others, so not to the last digit.
for machine in '-m delta -n 64' '-m paragon -n 15' '-n 8'; do
    for form in real skeleton; do
        # shellcheck disable=SC2046,SC2086
        run 0 nxrun $machine linpack 700 --csv $([ $form = real ] || echo --skeleton)
        tail -n 1 out | cut -d, -f6 >$form
    done
    near "$(<skeleton)" "$(<real)" 0.02
done
run 0 nxrun -n 4 linpack 50 --skeleton
lacks out passed

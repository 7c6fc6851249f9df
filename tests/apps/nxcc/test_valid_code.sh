# Valid C and Fortran print on a node what they print when plain GCC builds them.
# FLAGS='-O2;-Os -g' tries other sets of options.
source "$(dirname "$0")/lib.sh"

IFS=';' read -ra sets <<<"${FLAGS:--O0 -g -fchecking;-O3 -DPACKED -flto -fchecking;-Os -fexceptions -static}"
for width in $WIDTHS; do
    for pair in "nxcc ordinary.c $PLAIN_CC" "nxf77 ordinary.f90 $PLAIN_FC"; do
        read -r command source plain <<<"$pair"
        run 0 $plain "$width" -o plain "$source" -lm
        ./plain >expected
        for flags in "${sets[@]}"; do
            run 0 "$command" "$width" $flags -o program "$source"
            lacks err 'executable stack'
            in_every_layout 0 -n 2 ./program
            sort -o out out
            sort expected expected | is out
        done
    done

    run 0 nxcc "$width" -O2 -o errno errno.c
    in_every_layout 0 -n 1 ./errno
    is out <<<'5 2 9 2 40'
done

run 1 nxcc -fsanitize=undefined,thread -c errno.c
has err '^nxcc: -fsanitize=undefined,thread: a node can run with only'

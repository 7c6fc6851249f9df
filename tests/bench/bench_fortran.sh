# What the meter costs a compute-bound Fortran program, beside the same one built by gfortran.
source "$(dirname "$0")/lib.sh"

nxf77 -O2 -o metered "$HERE/period/compute.f"
gfortran -O2 -std=legacy -o plain "$HERE/period/compute.f"
for loop in product relaxation particles sorting; do
    times=$(ratio 9 nxrun -n 1 ./metered $loop / ./plain $loop)
    is first.out <second.out
    figure "Fortran $loop on one node / gfortran -O2" "$times" '<=' 1.5
done

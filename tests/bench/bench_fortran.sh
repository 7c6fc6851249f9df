# What the meter costs a compute-bound Fortran program, beside the same one built by gfortran.
source "$(dirname "$0")/lib.sh"

nxf77 -O2 -o metered "$HERE/period/compute.f"
gfortran -O2 -std=legacy -o plain "$HERE/period/compute.f"
for loop in product relaxation particles sorting; do
    plain=$(wall 3 ./plain $loop)
    mv out answer
    metered=$(wall 3 nxrun -n 1 ./metered $loop)
    is out <answer
    figure "Fortran $loop on one node / gfortran -O2" "$metered / $plain" '<=' 1.5
done

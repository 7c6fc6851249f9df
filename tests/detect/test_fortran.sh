#!/usr/bin/env bash
# The Fortran bindings of the detectors, the judge and the tokens.
source "$(dirname "$0")/../lib.sh"

# On a ring of 4 the diameter is 3, and the last node converges in step 8.
nxf77 -o bindings "$HERE/programs/bindings.f" -ldetect
run 0 nxrun -n 4 ./bindings
is out <<'END'
 3 0 T T
  3
  3 11
END

# Ten samples of each row of `probe pingpong`, with 3% of nearly normal noise. The generator is
# written out so that every awk gives the same. Set `seed` above 0.
function even() {
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
}

BEGIN { FS = OFS = "," }

NR == 1 { print; next }

{
    for (i = 0; i < 10; i++) {
        z = -6
        for (k = 0; k < 12; k++) z += even()
        print $1, $2, $3 * (1 + 0.03 * z)
    }
}

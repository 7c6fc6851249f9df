# Computing costs virtual time, whatever the host's compiler makes of it, and can be interrupted.
source "$(dirname "$0")/../../lib.sh"

value() {
    awk -v name="$2" '$1 == name { print $2 }' "$1"
}

# The cache is off, since -O moves arrays.
for level in 0 2 3; do
    build work -O$level
    nxrun -q -n 1 --set cache_size=0 ./work >c$level
    nxf77 -O$level -o fwork "$HERE/period/work.f"
    nxrun -q -n 1 --set cache_size=0 ./fwork >f$level
done
for language in c f; do
    for name in $(cut -d ' ' -f 1 ${language}0); do
        holds "$(value ${language}0 "$name") > 10"
        near "$(value ${language}2 "$name")" "$(value ${language}0 "$name")" 0.02
        near "$(value ${language}3 "$name")" "$(value ${language}0 "$name")" 0.02
    done
    mflops="1024 / $(value ${language}2 compiled_daxpy)"
    holds "$mflops >= 3 && $mflops <= 12"
done
near "1024 / $(value c2 library_daxpy)" 11.5 0.01

# Raising one price by a microsecond adds as many microseconds as there are such operations.
counts() {
    local price
    price=$(nxrun --show-profile | awk -v key="$1" '$1 == key { print $3 * ($4 ~ /^ns/ ? 0.001 : 1) }')
    nxrun -q -n 1 --set cache_size=0 --set "$1=$(awk "BEGIN { print $price + 1 }")us" "./$2" >raised
    near "$(value raised "$4") - $(value "$3" "$4")" "$5" 0.0001
}
counts op_load work c3 compiled_daxpy 1024
counts op_store work c3 compiled_daxpy 512
counts op_double_multiply work c3 compiled_daxpy 512
counts op_transcendental work c3 mathematics 1024
counts op_copy_byte work c3 copying 4096
counts op_load fwork f3 relaxation 3600
counts op_integer_multiply fwork f3 relaxation 1

# A short message takes 78.2 us, and a handler may start only a few more after that.
for level in 0 2 3; do
    build interrupted -O$level
    in_every_layout 0 -n 2 ./interrupted
    mv out delays$level
    is delays$level <delays0
done
holds "$(wc -l <delays0) == 6"
while read -r _ delay; do
    holds "$delay > 78 && $delay < 140"
done <delays0

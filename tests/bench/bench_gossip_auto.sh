# `auto` against the best strategy, on machines and cases drawn at random. SEED and DRAWS choose
# them, and TABLE names a file for every row.
source "$(dirname "$0")/lib.sh"

RANDOM=${SEED:-1}
pick() { picked=${*:RANDOM % $# + 1:1}; }
set_one() { pick "${@:2}" && { [ "$picked" = - ] || options+=(--set "$1=$picked"); }; }

for _ in $(seq "${DRAWS:-60}"); do
    pick ipsc860 ipsc860 ipsc860-0.1 ipsc2 ncube2 delta paragon lan wan && options=(-m "$picked")
    set_one topology - - hypercube mesh torus ring
    set_one switching - - - circuit wormhole store_and_forward
    set_one handshake_circuits - - yes no
    set_one all_ports - - - yes
    set_one beta - - - "$((RANDOM % 900 + 50))ns"
    set_one speed - - - 0.5 4
    pick equal equal random one-large && options+=(--pieces "$picked" --seed $((RANDOM % 100)))
    pick 0 0 0 0.2us 2flops && options+=(--work "$picked")
    pick 4 8 16 32 64 $((RANDOM % 15 + 2)) $((RANDOM % 63 + 2)) $((RANDOM % 63 + 2))
    scale=$((4 << RANDOM % 11))
    options+=(--nodes "$picked" --bytes $((scale + RANDOM % scale)))
    run 0 nxlab gossip --csv "${options[@]}"
    sed 's/"chose \([a-z]*\), in [^"]*"/\1/; s/"[^"]*"/text/g' out |
        awk -F, -v options="${options[*]}" '$1 == "auto" {
            printf "%.4f chose %s, best %s: %s\n", 1 - $14 / 100, $13, $11, options }'
done >table
[ -z "${TABLE:-}" ] || sort -rn table >"$TABLE"

figure "auto over the best strategy on random machines, median" \
    "$(sort -n table | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }')" '<=' 1.05
figure "  at worst" "$(sort -rn table | awk 'NR == 1 { print $1 }')" '<=' 1.05

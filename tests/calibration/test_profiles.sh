# Profiles as a user meets them: by name, as a file, and through --set.
source "$(dirname "$0")/../lib.sh"

one_way() { nxrun -n 8 "$@" probe pingpong --bytes 1000 | awk -F, '$2 == 3 { print $3 }'; }

near "$(one_way -m ipsc2)" '697 + 440 + 2 * 33' 0.01
near "$(one_way -m nCUBE2)" '160 + 600 + 2 * 2' 0.01
near "$(one_way -m lan)" '100 + 80' 0.01
near "$(one_way -m wan)" '100 + 10000 + 800' 0.01
holds "$(one_way -m ideal) < 1"

nxrun -m wan --set 'beta = 2.8 MB/s' --show-profile >whole.ini
has whole.ini '^beta += 2.8 MB/s +; set'
run 0 nxrun -m whole.ini --show-profile
is out <whole.ini

# As if the file were stored before `pool` was a key.
sed -i '/^pool/d' whole.ini
run 0 nxrun -m whole.ini --show-profile
has out '^pool += 64 MiB'

printf 'format =\xc2\xa01\r\nbeta\xc2\xa0= 1\xc2\xa0us\r\n' >pasted.ini
near "$(one_way -m pasted.ini)" '136 + 1000 + 2 * 33' 0.001
printf '%s\n' 'format = "1"' "base = 'ipsc2'" 'beta = "1 us" ; fitted: "ours"' >quoted.ini
near "$(one_way -m quoted.ini)" '697 + 1000 + 2 * 33' 0.001
printf 'name = old\rbeta = 1us\r' >returns.ini
near "$(one_way -m returns.ini)" '136 + 1000 + 2 * 33' 0.001

echo 'base = self.ini' >self.ini
run 2 nxrun -m self.ini -n 2 probe pingpong
has err 'its own base'
run 2 nxrun -m ipsc -n 2 probe pingpong
has err 'the bundled ones are delta, ideal, ipsc2, ipsc860'
run 2 nxrun --set alpha_shot=1us -n 2 probe pingpong
has err "did you mean 'alpha_short'"

keys=$(sed -nE 's/^([a-z0-9_]+) +=.*/\1/p' whole.ini | grep -vE '^(op_|blas[123]|lapack)')
for key in $keys; do
    has "$ROOT/docs/profiles.md" "\`$key\`"
done

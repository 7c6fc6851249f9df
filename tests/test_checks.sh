# The checks themselves: each fails when it should, and the runners count what happened.
source "$(dirname "$0")/lib.sh"

# write NAME CODE: a test of its own.
write() {
    printf 'source %q\n%s\n' "$ROOT/tests/bench/lib.sh" "$2" >"$1"
}

# ends STATUS: each line of standard input is a test that ends so.
ends() {
    local code
    while IFS= read -r code; do
        write one.sh "$code"
        bash one.sh >out 2>&1 </dev/null && status=0 || status=$?
        [ "$status" = "$1" ] || { echo "status $status from: $code" && cat out && exit 1; }
    done
}

ends 0 <<'END'
holds '1 + 2 * 3 == 7 && 2 * 2 ^ 3 ^ 2 == 1024 && -2 ^ 2 == -4 && 8 / 4 / 2 == 1 && 7 % 4 == 3'
holds '5 - 2 - 1 == 2 && 1 - -1 == 2 && (0 || 1) && !(1 > 2) && (1 > 2 ? 3 : 4) == 4'
holds '1 != 2 && 1 <= 1 && 1 >= 1 && 9 < 10 && 1.5E+03 == 1500 && abs(-.5) == 5e-1'
near 'sqrt(2) * sin(atan2(1, 1))' 1 1e-15
near -101 -100 0.011
echo a >file; has file a; lacks file b; echo a | is file
figure label '1 / 4' '<' 1
END

ends 1 <<'END'
holds '2 < 1'
holds '-0'
holds ''
holds 'nan < 1'
holds '-nan < 1'
holds 'inf < 1'
holds '1e999 > 1'
holds 'null == 0'
holds '12ms > 1'
holds ' < 1'
holds ' - 1 < 1'
holds ' + 1 == 1'
holds '1 2 > 3'
holds $'1\n-2 < 3'
holds '1 / 0 > 3'
holds 'sqrt(-1) != 3'
near nan 1 0.1
near 1 inf 0.1
near nan nan 0.1
near '' 0 0.1
near 102 100 0.01
lacks absent a
echo a >file; lacks file a
echo a >file; lacks file '('
echo a >file; has file b
echo a >file; has file ''
echo a >file; echo b | is file
run 0 false
echo "$(run 0 false)"
while read -r _; do :; done < <(fail lost)
value=$(false; echo 1)
figure label 2 '<' 1; figure label 0 '<' 1
figure label nan '<' 1
figure label '' '<' 1
END

write good.sh true
write bad.sh 'skip_part some; false'
write absent.sh 'skip no tool'
write partial.sh 'if have_shared no/such/file; then false; fi'
run 0 "$ROOT/tests/run" good.sh absent.sh partial.sh
has out '^2 passed, 0 failed, 2 skipped$'
has out 'skipped: .*shared/no/such/file'
run 1 "$ROOT/tests/run" good.sh bad.sh
has out '^1 passed, 1 failed, 0 skipped$'
run 2 "$ROOT/tests/run"

write missed.sh "figure slow 2 '<' 1; figure quick 0 '<' 1"
run 1 "$ROOT/tests/bench/run" missed.sh good.sh
has out '^slow .*MISSED'
has out '^quick .*met'

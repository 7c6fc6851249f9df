# Every command of the tutorial and the exercises prints what its page shows, and the code there is
# that of the examples.
source "$(dirname "$0")/../lib.sh"
cp "$ROOT"/docs/examples/* .

check_command() {
    bash -c "$command" &>printed || true
    awk -f "$HERE/same.awk" shown printed || fail "$command"$'\n'"$(diff shown printed)"
    commands=$((commands + 1))
    command=
}

command=
for page in tutorial exercises; do
    commands=0
    while IFS= read -r -u 3 line; do
        [[ -z $command || $line == '    '[^$]* ]] || check_command
        if [[ $line == '    $ '* ]]; then
            command=${line:6}
            : >shown
        elif [ -n "$command" ]; then
            echo "${line:4}" >>shown
        fi
    done 3< <(cat "$ROOT/docs/$page.md" && echo)
    holds "$commands > 10"
done

sed -n '/^```[a-z]/,/^```$/{/^```/!p}' "$ROOT/docs/tutorial.md" >quoted
has quoted msgwait
if grep -vxFf <(cat ./*.c ./*.f) quoted; then
    fail "those lines are in no example"
fi

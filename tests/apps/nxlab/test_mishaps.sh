# However nxlab is cut short, it says why, passes off no partial result, and leaves nothing behind.
source "$(dirname "$0")/../../lib.sh"
build endless
small=(nxlab gossip --nodes 2 --bytes 8 --strategies ring)

empty() { [ -z "$(ls -A "$1")" ]; }
running() { [ "$(pgrep -c -P "$1" endless)" = "$2" ]; }
ended() { ! ps -o stat= -p "$1" | grep -qv Z; }
spinning() { ps -o cputimes=,comm= --ppid "$1" | grep -q '[1-9].* gossip[0-9]*$'; }

# A full disk or a closed pipe on standard output is reported, and the page is still written.
run 1 bash -c '"$@" >/dev/full' - "${small[@]}" --out full
has err 'cannot write to standard output: No space left'
has full/index.html '</html>'
run 1 bash -c '"$@" >/dev/full' - nxlab gossip --help
has err 'No space left'
exec {closed}> >(true)
wait $!
run 1 bash -c '"${@:2}" >&"$1"' - "$closed" "${small[@]}" --out piped
has err 'cannot write to standard output: Broken pipe'
has piped/index.html '</html>'

# A figure that cannot be written whole leaves no draft and no page.
rm full/time.pdf
ln -s /dev/full full/time.pdf
run 1 "${small[@]}" --out full
has err 'cannot write full/time.pdf: No space left'
[ ! -e full/index.html ] || fail "a page vouches for a failed run"
ls full >names
lacks names part

# The user's measurements are not replaced by a figure's data.
printf 'nodes,seconds\n2,1\n' | tee kept >time.csv
run 2 nxlab sweep --against time.csv --out . -- gossip
has err 'would replace your input time.csv'
is time.csv <kept

# Runs go side by side, and a second nxlab is kept out of the first one's folder.
nxlab sweep --nodes 1,2 --jobs 2 --out shared -- ./endless 2>first &
lab=$!
at_exit 'kill $lab'
eventually running $lab 2
run 2 "${small[@]}" --out shared
has err 'another nxlab is writing in shared'
kill $lab
wait $lab || true
has first 'interrupted'
empty shared || fail "files are left: $(ls -A shared)"

# No run outlives nxlab, and only kill -9 leaves its scratch folder, with a long TMPDIR too.
# Job control lets Ctrl-C through.
export TMPDIR=$PWD/$(printf 'long %.0s' {1..40})
mkdir "$TMPDIR"
set -m
for signal in INT TERM KILL; do
    nxlab gossip --strategy-file "$HERE/programs/faulty_gossip.c" --strategies ring --nodes 9 \
        --bytes 10 --time-limit 1e6 >out 2>err &
    lab=$!
    eventually spinning $lab
    ! empty "$TMPDIR" || fail "the scratch folder is not in TMPDIR"
    children=$(pgrep -d, -P $lab)
    kill -$signal $lab
    eventually ended "$children"
    [ $signal != KILL ] || rm -r "$TMPDIR"/nxlab-??????
    empty "$TMPDIR" || fail "SIG$signal leaves $(ls -A "$TMPDIR")"
    is out </dev/null
done

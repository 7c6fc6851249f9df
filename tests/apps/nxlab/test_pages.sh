# The pages of replay, validate and detect, in a browser.
source "$(dirname "$0")/../../lib.sh"
source "$ROOT/tests/browser.sh"

# readable FOLDER: at both widths it opens with its answer, and has contents. Every link leads
# somewhere, every picture is drawn, and every column of a table that has a file is explained.
readable() {
    for screen in "$PHONE" "$LAPTOP"; do
        visit "$1/index.html" $screen
        shoot "$1-${screen% *}" 2000
        sees 'one("#answer p").getBoundingClientRect().bottom < innerHeight' true
        sees 'all("td[data-of=verdict]").every(it => it.getBoundingClientRect().right <= innerWidth)' true
    done
    sees 'all("nav a").length' '^([3-9]|[0-9]{2,})$'
    sees '"lost:" + all("a").filter(it => it.hash && !document.getElementById(it.hash.slice(1)))' '^lost:$'
    sees 'all("img").every(it => it.naturalWidth)' true
    sees '"bare:" + all(".table:has(+ .files)").flatMap(table => {
        const terms = table.previousElementSibling.previousElementSibling.querySelectorAll("dt");
        return [...table.querySelectorAll("th")].map(it => it.textContent)
            .filter(heading => ![...terms].some(it => it.textContent === heading));
    })' '^bare:$'
}

# replayed PAPER OPTIONS...: its answer counts claims.csv, and each claim is a link.
replayed() {
    run 0 nxlab replay "$@" --out "$1"
    readable "$1"
    local claims
    claims=$(($(wc -l <"$1/claims.csv") - 1))
    sees 'one("#answer p").textContent' "^Of $claims claims: $(grep -c ',reproduced,' "$1/claims.csv" || true) reproduced[,.]"
    sees 'all("#claims + .table td:first-child a").length' "^$claims\$"
    sees 'one("#answer").textContent' 'Source: '
}

replayed jacobi --orders 16,32 --nodes 1,2
replayed mars -m ipsc860 --order 64 --blocks 16 --workers 2 --uncertainty 2
replayed detection --shrink 20 --runs 1 --step 7200
replayed divide-and-conquer --quick

# By keyboard, from a claim to its figure.
tab_to '#claims + .table a'
look 'document.activeElement.textContent.split(":")[0].replace(",", ":")'
claim=$SEEN
press Enter
sees 'one(":target img").alt' "^$claim\$"

run 0 nxlab validate --only 'one-way' --out validation
readable validation
# The errors of the predictions, found by the columns' names.
jq -Rr 'split(",") | select(index("prediction") and index("equal")) | .[index("prediction") + 3] | tonumber | fabs' \
    validation/validation.csv | sort -g >errors
median=$(awk '{ all[NR] = $1 } END { printf "%.1f", (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }' errors)
sees 'one("#answer p").textContent' "^Predictions: [0-9]+\. Median error $median%"
sees 'all(".dots a").length' "^$(wc -l <errors)\$"
sees 'one(".dots").clientWidth - one(".scale").clientWidth' '^0$'

# From a dot to its row, and from there to its source.
tab_to '.dots a'
look 'document.activeElement.title.replace(/^[^,]*, |: [^:]*$/g, "")'
quantity=$SEEN
press Enter
look 'one("tr:has(:target)").cells[2].textContent'
is seen <<<"$quantity"
press Tab Enter
sees 'one("tr:has(:target)").innerText' "nxrun -m "
grep -qF "$quantity" seen || fail "the source is not that of $quantity"

run 0 nxlab validate --sensitivity --only post_time --out sensitivity
visit sensitivity/index.html $PHONE
sees 'one("#answer").textContent' 'jacobi moves most with post_time'

run 0 nxlab detect --runs 6 -n 6 --out detectors
readable detectors
sound=$(awk -F, 'NR > 1 && $3 == 0' detectors/detectors.csv | sort -t, -k4,4g)
sees 'one("#answer").textContent' \
    "$(wc -l <<<"$sound") of 5 detectors stopped rightly in all their 6 runs.*theoretical \([0-9] false\).*quickest is ${sound%%,*},"
run 0 nxlab detect --runs 6 -n 6 --out rules coupled
readable rules

# Sourced by the tests of the report's page.
source "$(dirname "${BASH_SOURCE[0]}")/scenes.sh"
source "$ROOT/tests/browser.sh"

# page STATUS ARGUMENTS...: makes page/index.html of that run.
page() {
    run "$1" nxrun --stats stats.json --trace t.json "${@:2}"
    cp err said
    run 0 nxlab report t.json --out page
}

TIP='one("#tip").hidden ? "none" : one("#tip").textContent'

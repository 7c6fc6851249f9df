# Sourced after lib.sh by the tests of pages. It drives chromium by the DevTools protocol, over two
# pipes, so keys and the pointer are as real as a visitor's. With SHOTS=FOLDER, `shoot` saves there.
command -v chromium >/dev/null || skip 'no chromium'

LAPTOP='1366 768'
PHONE='375 667'
SESSION=
: >"$WORK/console"

# ask METHOD [PARAMETERS]: leaves the answer in REPLY.
ask() {
    local id=$((++ASKED))
    printf '{"id":%d,%s"method":"%s","params":{%s}}\0' $id "$SESSION" "$1" "${2:-}" >&"$TO_BROWSER"
    while read -r -d '' -t 60 -u "$FROM_BROWSER"; do
        case $REPLY in
        "{\"id\":$id,\"error\""*) fail "$1: $REPLY" ;;
        "{\"id\":$id,"*) return ;;
        *Runtime.exceptionThrown* | *Log.entryAdded*'"level":"error"'*) echo "$REPLY" >>"$WORK/console" ;;
        esac
    done
    fail "chromium did not answer $1:"$'\n'"$(tail -n 5 "$WORK/browser.log")"
}

start_browser() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir="$WORK/profile" --remote-debugging-pipe
        --hide-scrollbars)
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    mkfifo "$WORK/to" "$WORK/from"
    chromium "${flags[@]}" 3<"$WORK/to" 4>"$WORK/from" &>"$WORK/browser.log" &
    exec {TO_BROWSER}>"$WORK/to" {FROM_BROWSER}<"$WORK/from"
    at_exit "exec $TO_BROWSER>&- $FROM_BROWSER<&-; wait $!"
    ASKED=0
    ask Target.createTarget '"url":"about:blank"'
    ask Target.attachToTarget "\"flatten\":true,\"targetId\":$(jq .result.targetId <<<"$REPLY")"
    SESSION="\"sessionId\":$(jq .result.sessionId <<<"$REPLY"),"
    ask Runtime.enable
    ask Log.enable
    ask Emulation.setFocusEmulationEnabled '"enabled":true'
}

# look EXPRESSION: once the page has been drawn, puts that value in the file `seen` and in SEEN. A
# line break becomes " | ".
look() {
    local code="(async () => {
        while (document.readyState !== 'complete') await new Promise(done => setTimeout(done, 5));
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        const one = selector => document.querySelector(selector);
        const all = selector => [...document.querySelectorAll(selector)];
        return String(${1}).replaceAll('\n', ' | ');
    })()"
    code=${code//\\/\\\\}
    code=${code//\"/\\\"}
    ask Runtime.evaluate "\"awaitPromise\":true,\"expression\":\"${code//$'\n'/ }\""
    SEEN=$(jq -er '.result.result.value' <<<"$REPLY") || fail "cannot evaluate $1: $REPLY"
    echo "$SEEN" >seen
}

# sees EXPRESSION PATTERN
sees() {
    look "$1"
    has seen "$2"
}

# visit PAGE WIDTH HEIGHT: opens it. It must have no error, and fit the width.
visit() {
    [ -n "$SESSION" ] || start_browser
    local is_phone=false
    (($2 > 600)) || is_phone=true
    ask Emulation.setDeviceMetricsOverride "\"width\":$2,\"height\":$3,\"deviceScaleFactor\":1,\"mobile\":$is_phone"
    ask Emulation.setTouchEmulationEnabled "\"enabled\":$is_phone"
    ask Page.navigate '"url":"about:blank"'
    ask Page.navigate "\"url\":\"file://$WORK/$1\""
    sees 'location.protocol + document.documentElement.scrollWidth' "^file:$2\$"
    sees 'document.body.innerText.includes("µs")' false
    has_no_errors
}

has_no_errors() {
    is "$WORK/console" </dev/null
}

# press KEY...: each is a character, or Tab, Enter, Escape or an Arrow.
press() {
    local -A codes=([Tab]=9 [Enter]=13 [Escape]=27 [ArrowLeft]=37 [ArrowUp]=38 [ArrowRight]=39 [ArrowDown]=40)
    local key members
    for key; do
        members="\"key\":\"$key\",\"windowsVirtualKeyCode\":${codes[$key]:-0}"
        case $key in
        ?) members+=",\"text\":\"$key\"" ;;
        Enter) members+=',"text":"\r"' ;;
        esac
        ask Input.dispatchKeyEvent "\"type\":\"keyDown\",$members"
        ask Input.dispatchKeyEvent "\"type\":\"keyUp\",$members"
    done
}

# tab_to SELECTOR: presses Tab until that has the focus.
tab_to() {
    for _ in {1..80}; do
        press Tab
        ask Runtime.evaluate "\"expression\":\"document.activeElement.matches('$1')\""
        [[ $REPLY != *'"value":true'* ]] || return 0
    done
    fail "Tab never reaches $1"
}

# locate SELECTOR X Y: scrolls to that point of an element, and leaves its place in SEEN.
locate() {
    look "(it => {
        scrollBy(0, it.getBoundingClientRect().top + ($3) - innerHeight / 2);
        const box = it.getBoundingClientRect();
        return JSON.stringify({x: box.left + ($2), y: box.top + ($3)}).slice(1, -1);
    })(one('$1'))"
}

# point SELECTOR X Y, tap SELECTOR X Y: the last two are expressions, in which `it` is the element.
point() {
    locate "$@"
    ask Input.dispatchMouseEvent "\"type\":\"mouseMoved\",$SEEN"
}

tap() {
    locate "$@"
    ask Input.dispatchTouchEvent "\"type\":\"touchStart\",\"touchPoints\":[{$SEEN}]"
    ask Input.dispatchTouchEvent '"type":"touchEnd","touchPoints":[]'
}

# shoot NAME [HEIGHT]: a picture of the window, or of that much of the page.
shoot() {
    [ -n "${SHOTS:-}" ] || return 0
    look innerWidth
    ask Page.captureScreenshot \
        "${2:+\"captureBeyondViewport\":true,\"clip\":{\"x\":0,\"y\":0,\"width\":$SEEN,\"height\":$2,\"scale\":1\}}"
    jq -r .result.data <<<"$REPLY" | base64 -d >"$SHOTS/$1.png"
}

// Zooming and moving the timeline. The address keeps the view, as #FROM-TO in microseconds,
// and the chosen node as ,node=N.

const SHORTEST_VIEW = 100;
let isDrawingDue = false;
let addressTimer = 0;

function redraw() {
    if (!isDrawingDue) {
        isDrawingDue = true;
        requestAnimationFrame(() => {
            isDrawingDue = false;
            drawTimeline();
        });
    }
}

function setView(from, to) {
    const length = Math.min(Math.max(to - from, SHORTEST_VIEW), run.end);
    view.from = clamp(from, 0, run.end - length);
    view.to = view.from + length;
}

function show(from = view.from, to = view.to) {
    setView(from, to);
    redraw();
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(
        null, "", `#${Math.round(view.from) / 1000}-${Math.round(view.to) / 1000}` +
            (chosen.row < 0 ? "" : `,node=${rowLabel(chosen.row)}`)), 300);
}

function goTo(row, message) {
    choose(row, message);
    if (row >= 0) revealChosen();
    show();
}

// Any other address is that of a section.
function readAddress() {
    const [, from, to] = location.hash.match(/^#(\d+\.?\d*)-(\d+\.?\d*)/) ?? [];
    const [, node] = location.hash.match(/\bnode=(\w+)/) ?? [];
    const [, message] = location.hash.match(/\bmessage=(\d+)/) ?? [];
    clearTimeout(addressTimer);
    if (from) setView(Math.min(1000 * from, run.end), 1000 * to);
    if (message < run.messages.count) {
        const sent = run.messages.sent[message];
        const length = Math.max(run.messages.arrived[message] - sent, 1000);
        setView(sent - 2 * length, sent + 3 * length);
        goTo(run.messages.to[message], Number(message));
    } else if (node) {
        goTo(rowNamed(node));
    }
    if (message || node || location.hash.endsWith(",timeline")) element("timeline").scrollIntoView();
}

function zoom(factor, centre = (view.from + view.to) / 2) {
    const shrink = Math.max(1 / factor, SHORTEST_VIEW / (view.to - view.from));
    show(centre - (centre - view.from) * shrink, centre + (view.to - centre) * shrink);
}

function move(share) {
    const shift = share * (view.to - view.from);
    show(view.from + shift, view.to + shift);
}

const xIn = event => event.clientX - event.currentTarget.getBoundingClientRect().left;

// Calls `drag(start, last, x)` while the pointer is dragged across the canvas.
function onDrag(canvas, drag) {
    let start = 0, last = 0;
    canvas.addEventListener("pointerdown", event => {
        start = last = xIn(event);
        canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", event => {
        if (canvas.hasPointerCapture(event.pointerId) && xIn(event) !== last) {
            drag(start, last, xIn(event));
            last = xIn(event);
        }
    });
}

onDrag(element("overview"), (start, _, x) => {
    const times = [start, x].map(each => clamp((each - GUTTER) / plotWidth(), 0, 1) * run.end);
    show(Math.min(...times), Math.max(...times));
});
onDrag(element("lanes"), (_, last, x) => move((last - x) / plotWidth()));

element("lanes").addEventListener("wheel", event => {
    if (event.ctrlKey || event.metaKey) {
        zoom(2 ** (-clamp(event.deltaY, -40, 40) / 60), timeAt(xIn(event)));
    } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        move(event.deltaX / plotWidth());
    } else {
        return;
    }
    event.preventDefault();
}, {passive: false});
element("lanes").addEventListener("dblclick",
                                  event => zoom(event.shiftKey ? 1 / 4 : 4, timeAt(xIn(event))));
let pressedAt = 0;
element("lanes").addEventListener("pointerdown", event => pressedAt = event.clientX);
element("lanes").addEventListener("click", event => {
    const row = rowAt(event.clientY - element("lanes").getBoundingClientRect().top);
    if (Math.abs(event.clientX - pressedAt) < 4 && run.lanes[row]) {
        choose(row);
        show();
    }
});

function startFinding() {
    element("find").focus();
    element("find").select();
}

const stepRows = step => goTo(clamp(chosen.row + step, 0, run.rows - 1));
const KEYS = {
    "+": () => zoom(2), "=": () => zoom(2), "-": () => zoom(1 / 2), "0": () => show(0, run.end),
    ArrowLeft: () => move(-0.2), ArrowRight: () => move(0.2), "/": startFinding,
    Escape: () => goTo(-1)};
const ROW_KEYS = {ArrowUp: () => stepRows(-1), ArrowDown: () => stepRows(1)};

// They work wherever the focus is, but for what has a use of its own for them.
addEventListener("keydown", event => {
    const {key, target} = event;
    const isTaken = target.matches?.("#find, select") || (key.startsWith("Arrow") && target.closest?.(".table"));
    const act = KEYS[key] ?? (target === element("lanes") && ROW_KEYS[key]);
    if (act && isPlain(event) && !isTaken) {
        act();
        event.preventDefault();
    }
});

element("find").oninput = () => element("find").setCustomValidity("");
element("finder").onsubmit = event => {
    const field = element("find"), row = rowNamed(field.value);
    event.preventDefault();
    if (row < 0 && field.value.trim()) {
        field.setCustomValidity(`The nodes are 0 to ${run.nodes - 1}${run.rows > run.nodes ? ", and host" : ""}.`);
        field.reportValidity();
        return;
    }
    goTo(row);
    element("lanes").focus({preventScroll: true});
    element("timeline").scrollIntoView();
};
element("tall").onchange = () => {
    sizeRows();
    redraw();
};

element("zoom-in").onclick = () => zoom(3);
element("zoom-out").onclick = () => zoom(1 / 3);
element("zoom-all").onclick = () => show(0, run.end);
element("show-path").onchange = element("show-messages").onchange = redraw;
element("scroller").onscroll = redraw;
addEventListener("hashchange", () => {
    readAddress();
    redraw();
});

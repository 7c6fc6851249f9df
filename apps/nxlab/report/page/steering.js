// Zooming and moving the timeline. The address keeps the view, as #FROM-TO in microseconds.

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

function show(from, to) {
    setView(from, to);
    redraw();
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(
        null, "", `#${Math.round(view.from) / 1000}-${Math.round(view.to) / 1000}`), 300);
}

function readAddress() {
    const [, from, to] = location.hash.match(/^#(\d+\.?\d*)-(\d+\.?\d*)$/) ?? [0, 0, Infinity];
    setView(Math.min(1000 * from, run.end), 1000 * to);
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
element("lanes").addEventListener("keydown", event => {
    const act = {"+": () => zoom(2), "=": () => zoom(2), "-": () => zoom(1 / 2),
                 ArrowLeft: () => move(-0.2), ArrowRight: () => move(0.2)}[event.key];
    if (act && !event.ctrlKey && !event.metaKey && !event.altKey) {
        act();
        event.preventDefault();
    }
});

element("zoom-in").onclick = () => zoom(3);
element("zoom-out").onclick = () => zoom(1 / 3);
element("zoom-all").onclick = () => show(0, run.end);
element("show-path").onchange = element("show-messages").onchange = redraw;
element("scroller").onscroll = redraw;
addEventListener("hashchange", () => {
    readAddress();
    redraw();
});

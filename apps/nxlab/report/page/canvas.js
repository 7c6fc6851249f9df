// What all the charts share: colours, canvases, and the tip that follows the pointer.

const styleOf = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const channelsOf = colour => [1, 3, 5].map(at => parseInt(colour.substr(at, 2), 16));
const colours = activityNames.map((_, activity) => styleOf(`--a${activity}`));
const INK = styleOf("--ink"), FAINT = styleOf("--faint"), RULE = styleOf("--rule");
const MOST_STOPS = 2000;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

// Clears a canvas, and gives a pen that draws in the page's own pixels.
function penFor(canvas, height) {
    canvas.style.height = `${height}px`;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    return pen;
}

function write(pen, text, x, y, align, colour = FAINT) {
    pen.fillStyle = colour;
    pen.textAlign = align;
    pen.fillText(text, x, y);
}

// Every how many rows or columns a label fits, as a power of two.
const labelStride = (size, room) => 2 ** Math.max(0, Math.ceil(Math.log2(room / size)));

const HEAT = ["#eef1f5", "#fbe3a3", "#f3a53c", "#d5451b", "#6e1423"].map(channelsOf);

// For a share from 0 to 1. Anything above 0 is told from none.
function heat(share) {
    const at = share > 0 ? 0.6 + clamp(share, 0, 1) * (HEAT.length - 1.6001) : 0;
    const [low, high] = HEAT.slice(Math.floor(at));
    return `rgb(${low.map((value, i) => Math.round(value + (high[i] - value) * (at % 1)))})`;
}

function drawHeatKey(pen, centre, y, most) {
    for (let x = 0; x < 160; x += 2) {
        pen.fillStyle = heat(x / 158);
        pen.fillRect(centre - 80 + x, y - 4, 2, 8);
    }
    write(pen, "0", centre - 86, y, "right");
    write(pen, most, centre + 86, y, "left");
}

// Where the pointer rests, so that the tip can follow what is drawn there; or null.
let pointed = null;

function hideTip() {
    element("tip").hidden = element("spot").hidden = true;
}

// At a point of the window.
function showTip(text, x, y) {
    const tip = element("tip");
    hideTip();
    if (!text) return;
    tip.textContent = text;
    tip.hidden = false;
    const room = document.documentElement.clientWidth - tip.offsetWidth - 6;
    const above = y + 18 + tip.offsetHeight > innerHeight;
    tip.style.left = `${scrollX + Math.max(Math.min(x + 14, room), 0)}px`;
    tip.style.top = `${scrollY + y + (above ? -tip.offsetHeight - 12 : 18)}px`;
}

// After anything is drawn again, or moves under the pointer.
function refreshTip() {
    if (!pointed) return hideTip();
    const {canvas, describe, x, y} = pointed, box = canvas.getBoundingClientRect();
    const isOver = document.elementFromPoint(x, y) === canvas;
    showTip(isOver && describe(x - box.left, y - box.top), x, y);
}
addEventListener("scroll", () => pointed && refreshTip());

function showStop(canvas, {x, y, text}, describe) {
    const offside = canvas.getBoundingClientRect().top + y;
    if (offside < 0 || offside > innerHeight) scrollBy(0, offside - innerHeight / 2);
    const box = canvas.getBoundingClientRect(), spot = element("spot");
    pointed = null;
    showTip(text?.() ?? describe(x, y), box.left + x, box.top + y);
    spot.style.left = `${scrollX + box.left + x}px`;
    spot.style.top = `${scrollY + box.top + y}px`;
    spot.hidden = false;
}

const isPlain = event => !event.ctrlKey && !event.metaKey && !event.altKey;

// `describe(x, y)` gives the text for a point of the canvas, or nothing. `stops()` lists the points
// that the keys step through, each perhaps with a `text()` of its own.
function addTip(canvas, describe, stops) {
    let stop = -1;
    const point = event => {
        pointed = event.buttons ? null : {canvas, describe, x: event.clientX, y: event.clientY};
        refreshTip();
    };
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("pointerup", point);
    canvas.addEventListener("pointerleave", event => {
        if (event.pointerType !== "touch") pointed = null;
        refreshTip();
    });
    canvas.tabIndex = 0;
    canvas.addEventListener("blur", () => pointed || hideTip());
    canvas.addEventListener("keydown", event => {
        const step = {n: 1, p: -1}[event.key], all = step && isPlain(event) ? stops() : [];
        if (!all.length) return;
        const from = !element("spot").hidden ? stop : step > 0 ? -1 : 0;
        stop = (from + step + all.length) % all.length;
        showStop(canvas, all[stop], describe);
    });
}

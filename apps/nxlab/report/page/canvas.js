// What all the charts share: colours, canvases, and the tip that follows the pointer.

const styleOf = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const channelsOf = colour => [1, 3, 5].map(at => parseInt(colour.substr(at, 2), 16));
const colours = activityNames.map((_, activity) => styleOf(`--a${activity}`));
const INK = styleOf("--ink"), FAINT = styleOf("--faint"), RULE = styleOf("--rule");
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

// `describe(x, y)` gives the text for a point of the canvas, or nothing.
function addTip(canvas, describe) {
    const tip = element("tip");
    canvas.addEventListener("pointerleave", () => tip.hidden = true);
    canvas.addEventListener("pointermove", event => {
        const box = canvas.getBoundingClientRect();
        const text = !event.buttons && describe(event.clientX - box.left, event.clientY - box.top);
        tip.hidden = !text;
        tip.textContent = text || "";
        const above = event.clientY + 18 + tip.offsetHeight > innerHeight;
        tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
        tip.style.top = `${event.clientY + (above ? -tip.offsetHeight - 8 : 18)}px`;
    });
}

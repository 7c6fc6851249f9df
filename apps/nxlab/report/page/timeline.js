// The timeline: the whole run at the top, and below it the stretch that `view` chooses.

const MOST_LANES_HEIGHT = 640, MOST_ARROWS = 1500, MOST_PATH_STEPS = 600;
const OVERVIEW_HEIGHT = 72;
const rowHeight = clamp(Math.floor(MOST_LANES_HEIGHT / run.rows), 2, 30);
const view = {from: 0, to: run.end};
let overviewImage = null;
let arrows = [];

const plotWidth = () => element("lanes").clientWidth - GUTTER;
const xOf = time => GUTTER + (time - view.from) / (view.to - view.from) * plotWidth();
const timeAt = x => view.from + (x - GUTTER) / plotWidth() * (view.to - view.from);

function drawOverview() {
    const pen = penFor(element("overview"), OVERVIEW_HEIGHT), width = plotWidth();
    if (overviewImage?.width !== inDevice(width)) {
        overviewImage = pen.createImageData(inDevice(width), inDevice(OVERVIEW_HEIGHT));
        const shares = noShares(overviewImage.width);
        run.lanes.slice(0, run.nodes).forEach(lane => addShares(shares, lane, 0, run.end));
        paintShares(overviewImage, shares, run.nodes, 0, overviewImage.height);
    }
    pen.putImageData(overviewImage, inDevice(GUTTER), 0);
    write(pen, "all", GUTTER - 8, OVERVIEW_HEIGHT / 2 - 7, "right");
    write(pen, "nodes", GUTTER - 8, OVERVIEW_HEIGHT / 2 + 7, "right");
    if (view.to - view.from < run.end) {
        const [left, right] = [view.from, view.to].map(time => GUTTER + time / run.end * width);
        pen.fillStyle = "#ffffff99";
        pen.fillRect(GUTTER, 0, left - GUTTER, OVERVIEW_HEIGHT);
        pen.fillRect(right, 0, GUTTER + width - right, OVERVIEW_HEIGHT);
        pen.strokeStyle = INK;
        pen.lineWidth = 1.5;
        pen.strokeRect(left, 0.75, right - left, OVERVIEW_HEIGHT - 1.5);
    }
}

function drawRuler() {
    const pen = penFor(element("ruler"), 58), width = plotWidth();
    const rough = (view.to - view.from) * 130 / width, power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
    for (let tick = Math.ceil(view.from / step); tick * step <= view.to; tick++) {
        const x = Math.round(xOf(tick * step));
        const text = timeText(tick * step, step, view.to);
        pen.fillStyle = FAINT;
        pen.fillRect(x, 16, 1, 14);
        if (x + pen.measureText(text).width < GUTTER + width - 5) write(pen, text, x + 5, 22, "left");
    }
    const image = pen.createImageData(inDevice(width), inDevice(20));
    const shares = addShares(noShares(image.width), run.path, view.from, view.to);
    paintShares(image, shares, 1, 0, image.height);
    pen.putImageData(image, inDevice(GUTTER), inDevice(30));
    write(pen, "path", GUTTER - 8, 40, "right");
}

function labelSpans(pen, lane, y) {
    const first = firstAfter(lane.end, view.from), last = firstAfter(lane.begin, view.to);
    for (let i = first; i < last && last - first < 400; i++) {
        const left = Math.max(xOf(lane.begin[i]), GUTTER);
        const room = Math.min(xOf(lane.end[i]), GUTTER + plotWidth()) - left - 8;
        if (room < 24 || lane.activity[i] === IDLE) continue;
        const name = callNames[lane.call[i]];
        const text = [name, name.split(" ")[0]].find(each => pen.measureText(each).width <= room);
        const [red, green, blue] = colourChannels[lane.activity[i]];
        const lightness = (red + green + blue) / 3;
        const colour = lightness < 110 ? "#fff" : lightness > 220 ? FAINT : INK;
        if (text) write(pen, text, left + 4, y, "left", colour);
    }
}

// The messages in view, or null if they are too many to draw.
function messagesInView(firstRow, lastRow) {
    const {arrived, sent, from, to, count, longest} = run.messages, found = [];
    for (let i = firstAfter(arrived, view.from); i < count && arrived[i] <= view.to + longest; i++) {
        if (sent[i] <= view.to && Math.max(from[i], to[i]) >= firstRow &&
            Math.min(from[i], to[i]) <= lastRow && found.push(i) > MOST_ARROWS) return null;
    }
    return found;
}

function drawMessages(pen, found, yOf) {
    const {arrived, sent, from, to, delivered} = run.messages;
    arrows = found.map(i => ({i, x0: xOf(sent[i]), y0: yOf(from[i]),
                              x1: xOf(arrived[i]), y1: yOf(to[i])}));
    pen.strokeStyle = pen.fillStyle = INK;
    pen.globalAlpha = clamp(4 / Math.sqrt(found.length), 0.16, 0.55);
    pen.lineWidth = 1;
    for (const {i, x0, y0, x1, y1} of arrows) {
        pen.setLineDash(delivered[i] ? [] : [4, 4]);
        pen.beginPath();
        pen.moveTo(x0, y0);
        pen.lineTo(x1, y1);
        pen.stroke();
        pen.beginPath();
        pen.arc(x1, y1, 2, 0, 2 * Math.PI);
        pen.fill();
    }
    pen.globalAlpha = 1;
    pen.setLineDash([]);
}

// False if it has too many steps in view to draw.
function drawPath(pen, yOf) {
    const {begin, end, from, to, activity, count} = run.path;
    const isSameMessage = (i, j) => j >= 0 && j < count && activity[j] >= NODE_ACTIVITIES &&
        activity[i] >= NODE_ACTIVITIES && from[i] === from[j] && to[i] === to[j];
    let first = firstAfter(end, view.from), last = firstAfter(begin, view.to);
    if (last - first > MOST_PATH_STEPS) return false;
    while (isSameMessage(first, first - 1)) first--;
    while (isSameMessage(last - 1, last)) last++;
    pen.beginPath();
    for (let i = first; i < last; i++) {
        if (!isSameMessage(i, i - 1)) pen.lineTo(xOf(begin[i]), yOf(from[i]));
        if (!isSameMessage(i, i + 1)) pen.lineTo(xOf(end[i]), yOf(to[i]));
    }
    pen.lineJoin = "round";
    for (const [colour, width] of [["#ffffffcc", 4], [colours.at(-1), 2]]) {
        pen.strokeStyle = colour;
        pen.lineWidth = width;
        pen.stroke();
    }
    return true;
}

// Returns what there is too much of to draw.
function drawLanes() {
    const canvas = element("lanes"), scrolled = Math.round(element("scroller").scrollTop);
    const height = Math.min(run.rows * rowHeight, MOST_LANES_HEIGHT);
    const pen = penFor(canvas, height), yOf = row => (row + 0.5) * rowHeight - scrolled;
    const firstRow = Math.floor(scrolled / rowHeight);
    const lastRow = Math.min(Math.ceil((scrolled + height) / rowHeight), run.rows) - 1;
    const image = pen.createImageData(inDevice(plotWidth()), canvas.height);
    const gap = rowHeight >= 14 ? 2 : rowHeight >= 5 ? 1 : 0;
    for (let row = firstRow; row <= lastRow; row++) {
        const top = inDevice(row * rowHeight - scrolled);
        paintShares(image, addShares(noShares(image.width), run.lanes[row], view.from, view.to), 1,
                    top, inDevice((row + 1) * rowHeight - scrolled - gap) - top);
    }
    pen.putImageData(image, inDevice(GUTTER), 0);
    for (let row = firstRow; row <= lastRow; row++) {
        if (row % labelStride(rowHeight, 14) === 0) {
            write(pen, rowLabel(row), GUTTER - 8, Math.max(yOf(row), 6), "right");
        }
        if (rowHeight >= 14) labelSpans(pen, run.lanes[row], yOf(row));
    }
    pen.rect(GUTTER, 0, plotWidth(), height);
    pen.clip();
    const found = element("show-messages").checked ? messagesInView(firstRow, lastRow) : [];
    drawMessages(pen, found ?? [], yOf);
    const underLabels = row => yOf(row) + Math.max(0, Math.min(rowHeight / 2 - 4, 10));
    const hasPath = !element("show-path").checked || drawPath(pen, underLabels);
    return [...found ? [] : ["messages"], ...hasPath ? [] : ["the path"]];
}

function drawTimeline() {
    element("lanes").parentNode.style.height = `${run.rows * rowHeight}px`;
    const hidden = drawLanes();
    drawRuler();
    drawOverview();
    const length = view.to - view.from;
    const [from, to] = [view.from, view.to].map(time => timeText(time, length / 100, view.to));
    element("showing").value = `${from} to ${to} (${timeText(length)})` +
        (hidden.length ? ` · zoom in to see ${hidden.join(" and ")}` : "");
}

function describeMessage(i) {
    const {arrived, sent, from, to, type, bytes, call, waited, delivered} = run.messages;
    return `${rowName(from[i])} to ${rowName(to[i])}: ${countText(bytes[i])} bytes, ` +
        (type[i] >= FIRST_SYSTEM_TYPE ? "part of a global operation" : `type ${type[i]}`) +
        `\nsent by ${callNames[call[i]]}\n` +
        (delivered[i] ? `${timeText(arrived[i] - sent[i])} on its way` : "never arrived") +
        (waited[i] ? `, with ${timeText(waited[i])} waiting for channels` : "");
}

function distanceTo({x0, y0, x1, y1}, x, y) {
    const dx = x1 - x0, dy = y1 - y0;
    const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
}

// One span, if the pixel at `x` is mostly that; otherwise the pixel's shares.
function describeSpans(spans, x) {
    const time = timeAt(x), i = firstAfter(spans.end, time);
    if (x < GUTTER || i >= spans.count) return "";
    const isGap = time < spans.begin[i], activity = isGap ? COMPUTING : spans.activity[i];
    const length = isGap ? spans.begin[i] - (spans.end[i - 1] ?? 0) : spans.end[i] - spans.begin[i];
    if (length < timeAt(x + 1) - time) {
        return describeShares(addShares(noShares(1), spans, time, timeAt(x + 1)), 0, 1);
    }
    const link = activity === COMPUTING ? "before" : activity >= NODE_ACTIVITIES ? "sent by" : "in";
    return `${activityNames[activity]}, ${timeText(length)}` +
        (activity === IDLE ? "" : `\n${link} ${callNames[spans.call[i]]}`);
}

addTip(element("lanes"), (x, y) => {
    const arrow = arrows.find(each => distanceTo(each, x, y) < 2.5);
    const row = Math.floor((y + element("scroller").scrollTop) / rowHeight);
    if (x < GUTTER || !run.lanes[row]) return "";
    return arrow ? describeMessage(arrow.i) : `${rowName(row)}\n${describeSpans(run.lanes[row], x)}`;
});

addTip(element("ruler"), x => {
    const {from, to, end} = run.path, i = firstAfter(end, timeAt(x));
    const text = describeSpans(run.path, x);
    const where = rowName(from[i]) + (from[i] === to[i] ? "" : ` to ${rowName(to[i])}`);
    return text && `critical path: ${where}\n${text}`;
});
